"""Java, beyond its sample."""

import pytest
from support.language_cases import check_calls, check_rename_and_move, same_code

FUNCTION = "class A { int f(B p) { … } }"
SAME = [("int[] a = {1, 2};", "int[] b = {1, 2,};"), ("p.each((a) -> g(a));", "p.each(a -> g(a));")]
DIFFERENT = [('g("a b");', 'g("a  b");'), ("return (p.x + 1) * 2;", "return p.x + 1 * 2;")]


@pytest.mark.parametrize(("old", "new"), SAME + DIFFERENT)
def test_only_meaning_is_a_change(old, new):
    assert same_code("a.java", FUNCTION, old, new) == ((old, new) in SAME)


def test_an_anchor_follows_a_function_renamed_and_moved(repo):
    check_rename_and_move(
        repo,
        "java",
        """
        class Cart {
            int NAME(Item[] items) {
                int sum = price(items) + shipping(items);
                audit("charged", sum, currency(items));
                return rounded(sum * 100, discount(items));
            }
        }
        """,
    )


def test_anonymous_classes_and_enum_constants(repo):
    check_calls(
        repo,
        """
        #- Task.java
        class Task { void stop() {} }
        #- State.java
        enum State {
            IDLE { void next() { stop(); } }, // calls State.stop
            DONE;
            void stop() {}
            void run() {
                DONE.stop(); // calls State.stop
                new Task() {
                    void run() {
                        stop(); // calls Task.stop
                        State.this.stop(); // calls State.stop
                    }
                };
            }
        }
        """,
        "Task.stop",
        "State.stop",
    )


def test_the_own_package_wins_over_a_star(repo):
    check_calls(
        repo,
        """
        #- money/Tax.java
        package money;
        public class Tax { public int rate() { return 1; } }
        #- shop/Tax.java
        package shop;
        class Tax { int rate() { return 2; } }
        #- shop/Cart.java
        package shop;
        import money.*;
        class Cart {
            int a(Tax tax) { return tax.rate(); }
            int b(money.Tax tax) { return tax.rate(); } // calls Tax.rate
        }
        """,
        "money/Tax.java::Tax.rate",
    )


def test_overloads_and_variables_named_as_methods(repo):
    check_calls(
        repo,
        """
        #- Cart.java
        class Base { void add(int a, int b) {} }
        class Cart extends Base {
            void add(int a) {}
            void run(int add) {
                add(add); // calls Cart.add
                add(1, 2); // calls Base.add
            }
        }
        """,
        "Base.add",
        "Cart.add",
    )


@pytest.mark.parametrize(
    "member",
    [
        "void f(Object o) { switch (o) { case Cart _, Till _ -> {} case final String s -> {} } }",
        "void f(Object o) { if (o instanceof Shape.Circle(int radius)) {} }",
        "void f(String @Nullable ... names) {}",
        "A(int a) { check(a); this(); } void f() {}",
    ],
)
def test_current_syntax_parses_whole(repo, member):
    repo.write("A.java", f"import module java.base;\nclass A {{ {member} }}\n")
    assert repo.json("index")["partly_parsed"] == []
    assert [symbol["qualified_name"] for symbol in repo.json("symbol", "f")["symbols"]] == ["A.f"]


def test_a_generated_getter_is_a_call_of_its_field(repo):
    check_calls(
        repo,
        """
        #- Order.java
        class Tax { void apply() {} }
        class Order { @lombok.Getter Tax tax; @Getter boolean paid; }
        class Till {
            void close(Order order) {
                order.getTax().apply(); // calls Order.tax; calls Tax.apply
                order.isPaid(); // calls Order.paid
            }
        }
        """,
        "Order.tax",
        "Order.paid",
        "Tax.apply",
    )
