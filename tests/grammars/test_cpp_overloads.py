"""Which overload, constructor or variant a call runs in C and C++.

A definition's line ends in a tag such as `// @int`. A call's line names the tags that it reaches, as `// int`, with
a `?` after each that is only possible. Every tagged line is asked for its callers.
"""

import re

import pytest
from support.repository import split_fixture

from myc.indexer.index import Index
from myc.indexer.resolution.calls import CallGraph
from myc.indexer.targets import Targets
from myc.workspace.root import find_workspace

CASES = {
    "numbers, pointers and text": """
        #- a.cc
        enum Mode { FAST };
        void put(int) {} // @int
        void put(unsigned long) {} // @size
        void put(double) {} // @double
        void put(bool) {} // @bool
        void put(const char*) {} // @chars
        void put(const std::string&) {} // @string
        void put(Mode) {} // @mode
        void run(size_t n, std::string text, int* p, HANDLE unknown) {
            put(1.5); // double
            put(n * 2); // size
            put(text.size()); // size
            put(n > 2); // bool
            put(p); // bool
            put("a"); // chars
            put(text.c_str() + 1); // chars
            put(text + "a"); // string
            put(FAST); // mode
            put(Mode::FAST); // mode
            put(unknown); // int? size? double? bool? chars? string?
        }
    """,
    "defaults and explicit stand on the prototype": """
        #- a.h
        struct Key { Key(const char*); };
        struct Path { explicit Path(const char*); };
        struct Store {
            void get(Key key, int tries = 1);
            void get(Path path);
        };
        int open(int flags, int mode = 0);
        #- a.cc
        #include "a.h"
        Key::Key(const char*) {}
        Path::Path(const char*) {} // @path
        void Store::get(Key key, int tries) {} // @by_key
        void Store::get(Path path) {} // @by_path
        int open(int flags, int mode) {} // @open
        #- b.cc
        #include "a.h"
        static int open() {} // @own
        void run(Store& store) {
            store.get("a"); // by_key
            store.get(Path("a")); // by_path path
            open(1); // open
            open(); // own
        }
    """,
    "constness and temporaries": """
        #- a.cc
        struct Row {};
        Row fresh();
        Row made() {}
        Row& kept() {}
        struct Rows {
            int begin() {} // @begin
            int begin() const {} // @const_begin
            void add(const Row&) {} // @copy
            void add(Row&&) {} // @move
            void look() const { begin(); } // const_begin
            Row take() const& {} // @take
            Row take() && {} // @take_temporary
        };
        struct Table {
            Rows rows;
            void look() const { rows.begin(); } // const_begin
            void edit() { rows.begin(); } // begin
        };
        constexpr Rows all() {}
        void run(Rows& rows, const Table* table, Row row) {
            table->rows.begin(); // const_begin
            auto copied = table->rows;
            copied.begin(); // begin
            all().begin(); // begin
            rows.take(); // take
            rows.add(row); // copy
            rows.add(kept()); // copy
            rows.add(made()); // move
            rows.add(std::move(row)); // move
            rows.add(fresh()); // copy? move?
        }
    """,
    "constructors": """
        #- a.h
        struct Lock {
            Lock() {} // @none
            Lock(int tries) {} // @int
            Lock(const char* name) {} // @name
        };
        using Guard = Lock;
        struct Job : Lock { Job(); Job(int); Lock own; };
        #- a.cc
        #include "a.h"
        Job::Job() : Lock(1) {} // int
        Job::Job(int) : own{"a"} {} // name
        void run(int n, Lock other) {
            Lock a; // none
            Lock b(n); // int
            Lock c{"a"}; // name
            Lock copied(other);
            new Lock; // none
            new Lock("a"); // name
            Guard(1 + n); // int
            std::make_unique<Lock>(n); // int
        }
    """,
    "templates and their specializations": """
        #- a.cc
        struct Base {}; struct Leaf : Base {};
        template <class T> void show(T) {} // @any
        template <class T> void show(T*) {} // @pointer
        void show(int) {} // @int
        template <class T> T read() {} // @read
        template <> int read<int>() {} // @read_int
        template <class T> struct Codec { static void pack() {} }; // @pack
        template <> struct Codec<bool> { static void pack() {} }; // @pack_bool
        void near(Base*) {} // @base
        void near(void*) {} // @void
        void run(Leaf leaf) {
            show(1); // int
            show(1.5); // any
            show(&leaf); // pointer
            read<char>(); // read
            read<int>(); // read_int
            Codec<Leaf>::pack(); // pack
            Codec<bool>::pack(); // pack_bool
            near(&leaf); // base
        }
    """,
    "what comes out of pointers, containers and operators": """
        #- a.h
        struct Other { void go() {} }; // @other
        struct Task {
            void go() {} // @go
            Task operator|(const Task&) const {}
        };
        template <class T> struct Ref { T* operator->() const; T& operator[](int) {} };
        template <class T> T* Ref<T>::operator->() const {}
        typedef std::map<int, std::unique_ptr<Task>> Tasks;
        struct Slot { union { Task* task; } held; static Task first; };
        #- a.cc
        #include "a.h"
        Task Slot::first;
        void run(Ref<Task> ref, Tasks& tasks, std::vector<Task> all, std::weak_ptr<Task> weak, Slot slot) {
            ref->go(); // go
            ref[0].go(); // go
            tasks[1]->go(); // go
            Tasks::iterator found = tasks.find(1);
            found->second->go(); // go
            for (const auto& [id, task] : tasks) task.get()->go(); // go
            for (auto it = all.begin(); it != all.end(); ++it) it->go(); // go
            (all.back() | all[0]).go(); // go
            if (auto strong = weak.lock()) strong->go(); // go
            slot.held.task->go(); // go
            Slot::first.go(); // go
            declared_by_a_macro.go(); // go? other?
        }
    """,
    "namespaces": """
        #- a.h
        #define BEGIN_LIB namespace lib {
        void flush() {} // @global
        namespace io { struct File {}; void flush() {} } // @io
        namespace io { void swap(File&) {} } // @swap_file
        void swap(int&) {} // @swap_int
        BEGIN_LIB
        void start() {} // @start
        }
        struct Base { void add(int) {} }; // @add_int
        struct Leaf : Base { using Base::add; void add(char*) {} }; // @add_text
        #- a.cc
        #include "a.h"
        namespace io { void close() { flush(); } } // io
        namespace io { void sync() { ::flush(); } } // global
        void io::open() { flush(); } // io
        void run(io::File file, Leaf leaf) {
            flush(); // global
            swap(file); // swap_file
            lib::start(); // start
            leaf.add(1); // add_int
        }
    """,
    "platforms and branches": """
        #- clock.h
        int now(void);
        #ifdef FAST
        #define tick() 1 // @fast
        #else
        static inline int tick(void) { return 2; } // @slow
        #endif
        #- clock_posix.c
        int now(void) { return 1; } // @posix
        #- clock-win32.c
        int now(void) { return 2; } // @windows
        #- linux/poll.c
        #include "clock.h"
        int wait(void) { return now(); } // posix
        #- main.c
        #include "clock.h"
        int main(void) { return now() + tick(); } // posix windows fast slow
        #define STEP(n) n // @first
        int a(void) { return STEP(1); } // first
        REGISTER(a)
        #undef STEP
        #define STEP(n) -n // @second
        int b(void) { return STEP(1); } // second
    """,
    "a stand-in is only possible": """
        #- src/disk.h
        int save(void);
        #- src/disk.c
        int save(void) { return 1; } // @real
        #- tests/fake.c
        int save(void) { return 0; } // @fake
        #- src/main.c
        #include "disk.h"
        struct save { int n; };
        int main(void) { return save(); } // real fake?
    """,
    "a prototype stands for its function": """
        #- a.h
        int generated(int); // @generated
        struct Door {
            Door(); // @made
            void open(int); // @int
            void open(char*); // @text
            void shut(); // @shut
        };
        #- a.cc
        #include "a.h"
        void Door::open(int) {}
        void Door::open(char*) { shut(); } // shut
        void run(Door door) {
            door.open(generated(1)); // int? text? generated
            door.open(1); // int
            any->shut(); // shut?
            Door other; // made
            Door copied(door);
            struct Local { void on(size_t n, Door& own) override { own.shut(); } }; // shut
        }
    """,
    "signals and slots": """
        #- a.h
        class Dialog : public QObject {
            Q_OBJECT
        Q_SIGNALS:
            void done(int code); // @done
        public slots:
            void accept() { emit done(1); } // done
            void close() {} // @close
            void wire(Dialog* other) {
                connect(this, &Dialog::done, other, SLOT(close())); // done? close?
            }
        };
    """,
    "constness passes to arguments, but not to every field": """
        #- a.cc
        struct Text {
            char* begin() { return 0; } // @changing
            const char* begin() const { return 0; } // @keeping
        };
        template <class T> void share(T&) {} // @lasting
        template <class T> void share(const T&) {} // @constant
        struct Page {
            mutable Text cache;
            Text body;
            Text& linked;
            static Text blank;
            void show() const {
                body.begin(); // keeping
                cache.begin(); // changing
                linked.begin(); // changing
                blank.begin(); // changing
                share(*this); // constant
                share(body); // constant
                share(cache); // lasting
            }
        };
    """,
    "an overload that loses on uncertain evidence stays possible": """
        #- a.cc
        #if HAS_CHARS
        void put(const char*) {} // @chars
        #else
        void put(const std::string&) {} // @string
        #endif
        enum Flag : long { ON };
        void set(int) {} // @int
        void set(long) {} // @long
        namespace far { void send(char*) {} } // @far
        void send(int) {} // @near
        #define AS(T) operator T() const; // @as
        struct Most { AS(long) }; // as
        struct File { void seek(long) {} }; // @seek
        struct Plain {};
        template <class T> void same(T, T) {} // @alike
        void same(bool, bool) {} // @truth
        template <class T> void run(T any, char* text) {
            same(1, 2); // alike
            same(1, 2.5); // alike? truth?
            put("a"); // chars string?
            set(ON); // int long?
            set(4000000000); // int? long?
            send(1); // near
            send(text); // near? far?
            any.seek(Most()); // seek?
            any.seek(Plain());
        }
    """,
    "a bare name may be a member of a base that is not known": """
        #- a.cc
        struct Door { void shut() {} }; // @shut
        template <class B> struct Mixed : B { using B::shut; void go() { shut(); } }; // shut?
        struct Either : std::conditional<true, Door, int>::type { void go() { shut(); } }; // shut?
        struct Fake : testing::NiceMock<Door> { void go() { shut(); } }; // shut
        #define GATE Door
        void enter(GATE gate) { gate.shut(); } // shut?
        struct Wall { void go() { shut(); } };
        BOOST_FIXTURE_TEST_CASE(closes, Door) { shut(); } // shut?
    """,
    "a file is handed the macros of those that include it": """
        #- sort.h
        #ifndef LESS
        #define LESS(a) a // @default
        #endif
        static int sort(void) { return LESS(1); } // default first second
        #- a.c
        #define LESS(a) 1 // @first
        #include "sort.h"
        #undef LESS
        #define LESS(a) 2 // @second
        #include "sort.h"
        #undef LESS
        #define LESS(a) 3 // @after
        #- forced.h
        #define TRACE(a) // @trace
        #- b.c
        void run(void) { TRACE(1); } // trace?
    """,
    "a table is included into a list": """
        #- a.c
        enum Op {
        #define OP(name) name, // @member
        #include "ops.h"
        #undef OP
        };
        #define OP(name) int name##_count; // @counter
        #include "ops.h"
        #undef OP
        #- ops.h
        #ifndef OP
        #endif
        OP(ADD) // member counter
    """,
    "a macro in small letters gives a type": """
        #- a.c
        #define listOf(T) T##_list // @list
        struct World { listOf(Body) bodies; }; // list
        void clear( // @clear
            listOf(Body) * bodies) {} // list
        void run(struct World* w) { clear(&w->bodies); } // clear
    """,
    "a definition is not lost to the way it is written": """
        #- a.h
        #if MSVC
        class __declspec(align(8)) Message
        #else
        class Message
        #endif
        {
          public:
            Message(int) {} // @made
            int size();
            virtual int
            decode(int) = 0; // @decode
            struct { char size; } small;
        };
        #- a.cc
        #include "a.h"
        int Message::size() { return 0; } // @size
        constexpr int twice(int a) { return a; } // @twice
        struct Reply : Message {
            Reply() : Message( // made
                1) {}
        };
        void run(Message* m) {
            int* n = new (int);
            m->size(); // size
            m->decode(1); // decode
            Box<twice(n)> box; // twice
            [own = m] { own->size(); }; // size
        }
    """,
    "a project has its own factory": """
        #- a.cc
        template <class T> struct Own {
            T* get() { return 0; } // @get
        };
        template <class T> Own<T> make_unique(int) { return {}; } // @factory
        struct Cart {
            Cart(int) {} // @cart
            void pay() {} // @pay
        };
        void run() {
            auto cart = make_unique<Cart>(1); // factory cart
            cart.get()->pay(); // get pay
        }
    """,
    "a macro is called in any place": """
        #- a.h
        #define PLAIN(T) T // @plain
        #define OLD(why) // @old
        struct Test {
        #define COMPARE(op) bool operator op(int); // @compare
            COMPARE(==); // compare
        #undef COMPARE
        #define COMPARE(op) // @later
        };
        class API OLD("no") Report { void print() {} }; // old
        template <class T> void f(Box<PLAIN(T)> box) { // plain
            typedef PLAIN(T) Raw; // plain
        }
    """,
}


@pytest.mark.parametrize("fixture", CASES.values(), ids=CASES)
def test_each_call_reaches_its_tags(repo, fixture):
    repo.write_files(fixture)
    comments = {
        (path, number): found[1].split()
        for path, text in split_fixture(fixture).items()
        for number, line in enumerate(text.split("\n"), 1)
        if (found := re.search(r"// (.*)", line))
    }
    index = Index(find_workspace(str(repo.root)))
    index.refresh()
    graph, targets = CallGraph(index), Targets(index.workspace, str(repo.root), lambda: index)
    found = set()
    for (path, line), (tag, *_) in comments.items():
        if tag.startswith("@"):
            symbol = targets.chosen(f"{path}:{line}", fields_at=graph.declared_at).symbol
            for call in graph.calls(symbol, one_overload=True):
                found.add((call.path, call.line, tag[1:] + "?" * (call.confidence == "possible")))
    index.close()
    assert found == {(*place, tag) for place, tags in comments.items() for tag in tags if not tag.startswith("@")}
