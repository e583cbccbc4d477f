"""Swift, beyond its sample."""

import pytest
from support.language_cases import check_calls, check_rename_and_move, same_code
from support.overload_cases import check_overloads

FUNCTION = "func f(p: B) -> Int {\n…\n}"
SAME = [
    ("if (p.x) { return (1) }", "if p.x {\nreturn 1 // Why.\n}"),
    ("g([1, 2])", "g([\n1,\n2,\n])"),
    ("g(); h();", "g()\nh()"),
    ('let a = p.a\ng(x: a, "\\(a)")', 'let b = p.a\ng(x: b, "\\(b)")'),
    ("let a = p.x\ng(a: a)", "let b = p.x\ng(a: b)"),
    ("if let a = p { g(a) }", "if let b = p { g(b) }"),
]
DIFFERENT = [
    ("return (p + 1) * 2", "return p + 1 * 2"),
    ("return (p + q).g()", "return p + q.g()"),
    ('g("\\(p)")', 'g("p")'),
    ("p?.g()", "p.g()"),
    ("p!.g()", "p.g()"),
    ("try? g()", "try g()"),
    ("let a = 1", "var a = 1"),
    ("g(a: 1)", "g(b: 1)"),
    ("let a = 1\ng(a: a)", "let b = 1\ng(b: b)"),
    ("g((1, 2))", "g(1, 2)"),
    ('g("a b")', 'g("a  b")'),
]


@pytest.mark.parametrize(("old", "new"), SAME + DIFFERENT)
def test_only_meaning_is_a_change(old, new):
    assert same_code("a.swift", FUNCTION, old, new) == ((old, new) in SAME)


def test_an_anchor_follows_a_function_renamed_and_moved(repo):
    check_rename_and_move(
        repo,
        "swift",
        """
        func NAME(items: [Item]) -> Int {
            let sum = price(items) + shipping(items)
            audit("charged", sum, currency(items))
            return rounded(sum * 100, discount(items))
        }
        """,
    )


def test_operators_subscripts_and_bindings(repo):
    check_calls(
        repo,
        """
        #- Cart.swift
        struct Cart {
            func total() -> Int { 1 }
        }
        struct Bill {
            var cart: Cart { Cart() }
            func total() -> Int { 2 }
        }
        #- Use.swift
        func run(bill: Bill, carts: [Cart], maybe: Cart?) {
            print(bill.total() + carts[0].total()) // calls Cart.total
            print(1 + bill.cart.total()) // calls Cart.total
            if let found = maybe { found.total() } // calls Cart.total
            for cart in carts { cart.total() } // calls Cart.total
            others.map { $0.total() } // may call Cart.total
            others.map { bill in bill.total() } // may call Cart.total
        }
        """,
        "Cart.total",
    )


def test_a_private_function_stays_in_its_file(repo):
    check_calls(
        repo,
        """
        #- A.swift
        private func helper() {}
        func a() { helper() } // calls helper
        #- B.swift
        func b() { helper() }
        """,
        "helper",
    )


def test_extensions_and_rebinding(repo):
    check_calls(
        repo,
        """
        #- Cart.swift
        protocol Priced {}
        extension Priced {
            func price() -> Int { 1 }
        }
        struct Cart {}
        extension Cart: Priced {}
        extension String {
            func slug() {}
        }
        func run(cart: Cart?, name: String) {
            guard let cart else { return }
            if let cart = cart.price() { print(cart) } // calls Priced.price
            name.slug() // calls String.slug
        }
        """,
        "Priced.price",
        "String.slug",
    )


def test_labels_closures_and_initializers(repo):
    check_overloads(
        repo,
        """
        #- Cart.swift
        struct Line {
            func total() -> Int { 1 } // is total
            static func free() -> Line { Line() } // is free
        }
        struct Fee { func total() -> Int { 2 } } // is fee
        enum Entry { case sale(count: Int, Line), fee(Fee) }
        struct Shelf { let top: Line; var onTap: (Line) -> Void }
        class Cart {
            var lines: [Line] = []
            var newest: Line { lines[0] }
            init(size: Int) {} // is sized
            convenience init(line: Line) { self.init(size: 1) } // is filled; runs sized
            func add(_ line: Line) {} // is line
            func add(_ name: String) {} // is name
            func add(named name: String, count: Int = 1) {} // is labelled
            func each(do body: (Line) -> Void, then: (() -> Void)? = nil) {}
            func sum() -> Int { newest.total() } // runs total
        }
        class Basket: Cart {}
        #- Use.swift
        func run(entry: Entry, fees: [String: Fee]) {
            let cart = Basket(line: .free()) // runs filled; runs free
            cart.add(Line()) // runs line
            cart.add("tea") // runs name
            cart.add(named: "tea") // runs labelled
            cart.add(unknown) // may run line; may run name
            cart.each { $0.total() } // runs total
            cart.lines.filter { _ in true }.map { line in line.total() } // runs total
            for (_, line) in cart.lines.enumerated() { line.total() } // runs total
            fees["a"]?.total() // runs fee
            let shelf = Shelf(top: .free()) { $0.total() } // runs free; runs total
            switch entry {
            case .sale(_, let line): line.total() // runs total
            case let .fee(fee): fee.total() // runs fee
            }
        }
        """,
    )


def test_overloads_and_defaults_in_other_files(repo):
    check_overloads(
        repo,
        """
        #- Priced.swift
        protocol Priced {
            func price() -> Int // is required
        }
        struct Cart {}
        func log(_ text: String) {} // is text
        #- Use.swift
        extension Priced {
            func price() -> Int { 1 } // is provided
        }
        extension Cart: Priced {}
        func log(_ count: Int) {} // is count
        class View {
            @objc func tapped() {} // is tapped
            func use<T>(cart: Cart, any: T) where T: Priced {
                log("a") // runs text
                log(cart.price()) // runs count; runs provided
                any.price() // runs required; may run provided
                button.addTarget(self, action: #selector(tapped)) // may run tapped
            }
        }
        """,
    )
