import pytest
from support.language_cases import check_all_calls, definitions, same_code

SAME = [
    ("int A::f() const { return g(1); }", "int A::f() const\n{\n  // Why.\n  return (g(1));\n}"),
    ("void f() { for (auto& x : xs) B::x(x); }", "void f() { for (auto &y : xs) B::x(y); }"),
    ("void f() { Lock a(mu); auto [b, c] = g(); }", "void f() { Lock x(mu); auto [y, z] = g(); }"),
]
DIFFERENT = [
    ("int A::f() const { return 1; }", "int A::f() { return 1; }"),
    ("void f() { A a(1); }", "void f() { A a{1}; }"),
    ("void f() { auto a = g(); }", "void f() { auto& a = g(); }"),
    ("void f() { a.g(); }", "void f() { a->g(); }"),
    ("class A { int x GUARDED_BY(a); };", "class A { int x GUARDED_BY(b); };"),
]


@pytest.mark.parametrize(("old", "new"), SAME)
def test_style_is_no_change(old, new):
    assert same_code("a.cpp", "…", old, new)


@pytest.mark.parametrize(("old", "new"), DIFFERENT)
def test_meaning_is_a_change(old, new):
    assert not same_code("a.cpp", "…", old, new)


def test_definitions():
    source = """
        class LIB_EXPORT A { A(); void declared(); virtual B* pure() = 0; bool operator ==(A) { return 1; } };
        template <class T> const B& Box<T>::get() {}
        A::~A() {}
        struct A::Inner {};
        TEST_F(Suite, Works) {}
    """
    assert definitions("a.h", source) == [
        *(("A", "class"), ("A.pure", "method"), ("A.operator==", "method"), ("Box.get", "method")),
        *(("A.~A", "method"), ("A.Inner", "struct"), ("Suite.Works_Test", "method")),
    ]


def test_receivers_follow_from_types(repo):
    check_all_calls(
        repo,
        """
        #- a.h
        struct B { void reset() {} };
        struct C { void reset() {} };
        class A { std::unique_ptr<B> b; std::vector<C*> all; C* make(); void run(); };
        #- a.cc
        #include "a.h"
        C* A::make() { return new C; } // calls C
        void A::run() {
            b.reset();
            b->reset(); // calls B.reset
            this->make()->reset(); // calls A.make; calls C.reset
            auto* made = make(); // calls A.make
            (*made).reset(); // calls C.reset
            for (auto* c : all) c->reset(); // calls C.reset
            static_cast<B*>(other)->reset(); // calls B.reset
        }
        template <class B> void any(B b) { b.reset(); } // may call B.reset; may call C.reset
        """,
    )


def test_a_nested_class_may_be_defined_outside(repo):
    check_all_calls(
        repo,
        """
        #- a.h
        class Table { struct Rep; void open(); };
        #- a.cc
        struct Table::Rep { void flush() {} };
        void Table::open() {
            Rep* rep = new Rep; // calls Table.Rep
            rep->flush(); // calls Table.Rep.flush
        }
        """,
    )


def test_namespaces(repo):
    check_all_calls(
        repo,
        """
        #- a.cc
        namespace outer::a { void f() {} void move() {} }
        #- b.cc
        namespace b { void f() {} }
        #- c.cc
        namespace short_name = outer::a;
        void run() {
            outer::a::f(); // calls a.cc::f
            short_name::f(); // calls a.cc::f
            ::b::f(); // calls b.cc::f
            std::move(1);
            using b::f;
            f(); // calls b.cc::f
        }
        """,
    )


def test_a_variable_does_not_hide_a_namespace(repo):
    check_all_calls(
        repo,
        """
        #- log.h
        namespace log { struct Writer { void add() {} }; }
        #- a.cc
        void run() {
            log::Writer log(1); // calls Writer
            log.add(); // calls Writer.add
        }
        """,
    )


def test_a_nested_class_defined_outside_is_found_whatever_its_case(repo):
    check_all_calls(
        repo,
        """
        #- widget.cc
        class widget { struct impl; void draw(); };
        struct widget::impl { void paint() {} };
        void widget::draw() { impl* own; own->paint(); }  // calls widget.impl.paint
        """,
    )
