"""Kotlin, beyond its sample."""

import pytest
from support.language_cases import check_calls, check_rename_and_move, same_code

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
