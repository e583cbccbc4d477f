import pytest
from support.language_cases import definitions, same_code
from support.use_cases import check_uses


def test_uses(repo):
    check_uses(
        repo,
        """
        #- shop/Cart.scala
        package com.shop
        case class Cart(var count: Int) {
          def isFull = count > Limits.Most // => read Cart.count, read Limits.Most
          def add(n: Int): Unit = count += n // => write Cart.count
        }
        object Limits { val Most = 3 }
        object load { def apply(name: String): Cart = ???; def add(n: Int) = n } // => type Cart
        #- shop/Tax.java
        package com.shop;
        public class Tax { public static int of(int cents) { return Limits.Most; } } // => read Limits.Most
        #- app/Main.scala
        package com
        package app
        import shop.{Cart => Basket, Tax, load} // => import Cart
        import com.shop.Limits.Most // => import Limits.Most
        class Big extends Basket(1) { // => call Cart
          def run(cart: Basket, n: Int) = n match { // => type Cart
            case Most => cart.isFull // => read Limits.Most, call Cart.isFull
            case _ => load("a").add(Tax.of(n)) // => call Cart.add, call Tax.of
          }
          val small = Basket(count = 1) // => call Cart, write Cart.count
        }
        """,
    )


def test_a_private_enum_and_a_value_called_end_cost_no_symbol():
    text = "object A:\n  private enum B:\n    case C\n  def f(end: Int) =\n    end - 1\n  end f\n"
    assert definitions("a.scala", text) == [("A", "class"), ("A.B", "enum"), ("A.B.C", "variable"), ("A.f", "method")]


@pytest.mark.parametrize(
    ("old", "new", "is_same"),
    [
        ("def f = { g(1, 2); h }", "def f = {\n  g(1,\n    2) // why\n  h\n}", True),
        ("def f =\n  if a then\n    b\n    c", "def f =\n  if a then\n    b\n  c", False),
        ("private enum A:\n  case B", "protected enum A:\n  case B", False),
        ('val a = s"$b $c"', 'val a = s"$b  $c"', False),
    ],
)
def test_what_counts_as_a_change(old, new, is_same):
    assert same_code("a.scala", "…", old, new) == is_same
