"""Ruby, beyond its sample."""

import pytest
from support.language_cases import check_calls, check_rename_and_move, same_code

FUNCTION = "def f(p)\n…\nend"
SAME = [
    ("g('a', 1)", 'g "a", 1 # Why.'),
    ("g([1, 2]); h", "g([\n1,\n2,\n])\nh"),
    ("return (p * 2) + 1", "return p * 2 + 1"),
    ('a = p.a\ng(a: a, b: "#{a}")', 'b = p.a\ng(a: b, b: "#{b}")'),
    ("p.each { |a| g(a) }", "p.each { |b| g(b) }"),
]
DIFFERENT = [
    ("(p + 1) * 2", "p + 1 * 2"),
    ("'#{p}'", '"#{p}"'),
    ("'a\\n'", '"a\\n"'),
    ("g(:a)", 'g("a")'),
    ("super", "super()"),
    ("p&.g", "p.g"),
    ("g(p) + 1", "g p + 1"),
    ("p.each { |a| g(a) }", "p.each { |a,| g(a) }"),
    ("a, = p", "a = p"),
    ("@a = 1", "@b = 1"),
    ("a = 1\ng(a:)", "b = 1\ng(b:)"),
    ("<<~A\n x\nA", "<<~A\n y\nA"),
    ('g("a" => 1)', "g(a => 1)"),
    ("%w[a b]", "%w[a c]"),
    ("g(h(p), 1)", "g(h(p, 1))"),
]


@pytest.mark.parametrize(("old", "new"), SAME + DIFFERENT)
def test_only_meaning_is_a_change(old, new):
    assert same_code("a.rb", FUNCTION, old, new) == ((old, new) in SAME)


def test_an_anchor_follows_a_function_renamed_and_moved(repo):
    check_rename_and_move(
        repo,
        "rb",
        """
        def NAME(items)
          sum = price(items) + shipping(items)
          audit("charged", sum, currency(items))
          return rounded(sum * 100, discount(items))
        end
        """,
    )


def test_a_bare_word_is_a_call_unless_it_is_a_local(repo):
    check_calls(
        repo,
        """
        #- cart.rb
        class Cart
          def total = 1
          def a = total + 1 # calls Cart.total
          def b(total) = total + 1
          def c
            total = 2
            total
          end
          def d(other) = other.instance_eval { total } # may call Cart.total
        end
        """,
        "Cart.total",
    )


def test_mixins_come_before_the_superclass(repo):
    check_calls(
        repo,
        """
        #- base.rb
        module Shop
          class Base
            def save = 1
          end
          module Audited
            def save = 2
          end
        end
        #- cart.rb
        class Shop::Cart < Shop::Base
          include Shop::Audited
          def save = super # calls Shop.Audited.save
        end
        """,
        "Base.save",
        "Audited.save",
    )


def test_fields_results_and_reopened_classes(repo):
    check_calls(
        repo,
        """
        #- tax.rb
        class Tax
          def self.standard = new
        end
        #- rate.rb
        class Tax
          def rate = 1
        end
        #- cart.rb
        class Cart
          attr_reader :tax
          def initialize
            @tax = Tax.standard
          end
          def a = @tax.rate # calls Tax.rate
          def b = tax.rate # calls Tax.rate
        end
        """,
        "Tax.rate",
    )


def test_a_module_reopened_in_many_files_is_not_its_own_ancestor(repo):
    parts = "".join(f"#- part{number}.rb\nmodule Shop\nend\n" for number in range(60))
    last = "#- tax.rb\nmodule Shop\n  def self.tax\n  end\nend\nShop.tax # calls Shop.tax\n"
    inner = "#- cart.rb\nmodule Shop\n  class Cart\n  end\n  Cart.new # calls Shop.Cart\nend\n"
    check_calls(repo, parts + last + inner, "Shop.tax", "Cart")


def test_a_subclass_is_made_by_its_parents_initializer(repo):
    repo.write_files(
        """
        #- base.rb
        class Base
          def initialize(name); end
        end
        #- cart.rb
        class Cart < Base
        end
        #- use.rb
        Cart.new("a")
        """
    )
    assert [call["path"] for call in repo.json("callers", "Base.initialize")["calls"]] == ["use.rb"]
