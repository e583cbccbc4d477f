"""Kotlin, beyond its sample."""

import pytest
from support.language_cases import check_calls, check_rename_and_move, same_code
from support.overload_cases import check_overloads

FUNCTION = "fun f(p: B): Int {\n…\n}"
SAME = [
    ("return (p.x * 2) + 1", "return p.x * 2 + 1 // Why."),
    ("g(1, 2)", "g(\n1,\n2,\n)"),
    ("g(); h();", "g()\nh()"),
    ('val a = p.x\ng(a, "$a ${a}")', 'val b = p.x\ng(b, "$b ${b}")'),
    ("val a = p.a\ng(a = a)", "val b = p.a\ng(a = b)"),
    ("p.map { a -> a }", "p.map { b -> b }"),
]
DIFFERENT = [
    ("return (p + 1) * 2", "return p + 1 * 2"),
    ("g('a')", 'g("a")'),
    ('g("a\\n")', 'g("""a\\n""")'),
    ('g("$p")', 'g("p")'),
    ("p?.g()", "p.g()"),
    ("p!!.g()", "p.g()"),
    ("val a = 1", "var a = 1"),
    ("val a: B? = p", "val a: B = p"),
    ("g(0..<p)", "g(0..p)"),
    ("g(0b10)", "g(10)"),
    ("val a = 1\ng(p.a)", "val b = 1\ng(p.b)"),
    ("return p\n-1", "return p - 1"),
]


@pytest.mark.parametrize(("old", "new"), SAME + DIFFERENT)
def test_only_meaning_is_a_change(old, new):
    assert same_code("a.kt", FUNCTION, old, new) == ((old, new) in SAME)


def test_an_anchor_follows_a_function_renamed_and_moved(repo):
    check_rename_and_move(
        repo,
        "kt",
        """
        fun NAME(items: List<Item>): Int {
            val sum = price(items) + shipping(items)
            audit("charged", sum, currency(items))
            return rounded(sum * 100, discount(items))
        }
        """,
    )


def test_a_lambda_may_have_a_receiver(repo):
    check_calls(
        repo,
        """
        #- Page.kt
        class Row {
            fun add() {}
        }
        class Page
        private constructor(val row: Row) {
            fun add() {}
            fun fill(names: List<String>) {
                names.forEach { add() } // calls Page.add
                row.apply { this.add() } // calls Row.add
                build(row) { add() } // may call Page.add; may call Row.add
                launch { add() } // calls Page.add
                rows.forEach { it.add() } // may call Page.add; may call Row.add
                row.add() // calls Row.add
            }
        }
        """,
        "Page.add",
        "Row.add",
    )


def test_imports_and_the_own_package(repo):
    check_calls(
        repo,
        """
        #- money/Tax.kt
        package money
        fun rate() = 1
        #- shop/Tax.kt
        package shop
        fun rate() = 2
        #- shop/Cart.kt
        package shop
        import money.*
        import money.rate as duty
        fun a() = rate()
        fun b() = duty() // calls rate
        """,
        "money/Tax.kt::rate",
    )


def test_overloads_extensions_and_receivers(repo):
    check_overloads(
        repo,
        """
        #- Cart.kt
        package shop
        open class Item
        class Line : Item() {
            fun total() = 1 // is total
        }
        class Fee {
            fun total() = 2 // is fee
        }
        interface Named
        data class Sale(val fee: Fee, val line: Line)
        class Cart(val lines: List<Line>) {
            constructor(only: Line) : this(listOf(only)) // is single
            fun add(item: Item) {} // is item
            fun add(line: Line) {} // is line
            fun add(name: String, count: Int = 1) {} // is named
            fun add(vararg codes: Int) {} // is codes
        }
        fun Cart.add(fee: Fee) {} // is extension
        operator fun Cart.plus(line: Line) = this // is plus
        fun line(fill: Line.() -> Unit) = Line().apply(fill)
        fun Item.sum(fee: Fee) {
            if (this !is Line) return
            total() // runs total
            fee.run { total() } // runs fee
        }
        #- Use.kt
        package shop
        fun use(item: Item, sales: Map<String, Sale>, codes: IntArray) {
            val cart = Cart(Line()) + Line() // runs single; runs plus
            cart.add(item) // runs item
            if (item is Line) cart.add(item) // runs line
            cart.add(count = 2, name = "tea") // runs named
            cart.add(*codes) // runs codes
            with(cart) { add(Fee()) } // runs extension
            line { total() } // runs total
            cart.lines.filter { true }.forEach { run { it.total() } } // runs total
            for ((_, sale) in sales) sale.fee.let { fee -> fee.total() } // runs fee
            val (_, sold) = sales.getValue("a")
            sold.total() // runs total
            if (sold is Named) sold.total() // runs total
            when (item) {
                is Line -> item.total() // runs total
            }
        }
        """,
    )


def test_calls_between_java_and_kotlin(repo):
    check_overloads(
        repo,
        """
        #- Cart.kt
        package shop
        class Cart(val stock: Stock) {
            fun add(count: Int) {} // is count
            fun add(name: String) {} // is name
            fun fill() {
                stock.reserve(1) // runs reserved
                stock.carts.first().add(1) // runs carts; runs count
                stock.level = 2 // runs level
            }
            companion object {
                fun empty() = Cart(Stock()) // is empty
            }
        }
        object Till {
            fun open() {} // is open
        }
        fun Cart.isFree() = true // is free
        #- Tax.kt
        @file:JvmName("Taxes")
        package shop
        fun rate() = 1 // is rate
        #- Stock.java
        package shop;
        public class Stock {
            public void reserve(int count) {} // is reserved
            public void reserve(String name) {}
            public java.util.List<Cart> getCarts() { return null; } // is carts
            public void setLevel(int level) {} // is level
            void use() {
                Cart cart = Cart.Companion.empty(); // runs empty
                cart.add("tea"); // runs name
                cart.getStock().reserve(Taxes.rate()); // runs reserved; runs rate
                CartKt.isFree(cart); // runs free
                Till.INSTANCE.open(); // runs open
            }
        }
        """,
    )


def test_what_the_compiler_writes(repo):
    check_overloads(
        repo,
        """
        #- User.kt
        data class User(val name: String) {
            fun greet() {} // is greet
        }
        enum class Role(val user: User)
        fun interface Listener {
            fun on(user: User)
        }
        interface Store {
            fun load(id: Int = 1): User
        }
        class Disk : Store {
            override fun load(id: Int) = User("a") // is load
        }
        fun use(disk: Disk) {
            val user by lazy { disk.load() } // runs load
            user.copy(name = "b").greet() // runs greet
            for (role in Role.values()) role.user.greet() // runs greet
            Listener { it.greet() } // runs greet
        }
        """,
    )
