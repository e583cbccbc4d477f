import pytest
from support.language_cases import same_code
from support.use_cases import check_uses


def test_uses(repo):
    check_uses(
        repo,
        """
        #- lib/cart.ex
        defmodule Shop.Priced do
          @callback price(term) :: integer
        end
        defmodule Shop.Cart do
          @behaviour Shop.Priced # => extends Shop.Priced
          @limit 3
          @type t :: %__MODULE__{}
          @spec add(t, integer) :: t # => type Shop.Cart.t, type Shop.Cart.t
          def add(cart, n \\\\ @limit), do: cart # => read Shop.Cart.@limit
        end
        #- lib/main.ex
        defmodule Main do
          alias Shop.{Cart, Priced} # => import Shop.Cart, import Shop.Priced
          alias Shop.Cart, as: Basket # => import Shop.Cart
          plug :check # => call? Main.check
          @spec run(Cart.t()) :: term # => type Shop.Cart, type Shop.Cart.t
          def run(%Cart{} = add) do # => type Shop.Cart
            add |> Basket.add() # => read Shop.Cart, call Shop.Cart.add
            Cart.add(1, 2, 3) # => read Shop.Cart
            :erlang.add(add.add, Other.Cart)
          end
          def check(conn, _), do: conn
        end
        """,
    )


def test_a_module_implements_its_behaviour(repo):
    repo.write("a.ex", "defmodule Store do\nend\ndefmodule Disk do\n  @behaviour Store\nend\n")
    assert [found["name"] for found in repo.json("implementations", "Store")["symbols"]] == ["Disk"]


@pytest.mark.parametrize(
    ("old", "new", "is_same"),
    [("g 1, 2", "g(\n  1, # why\n  2\n)", True), ("g(h 1, 2)", "g(h(1), 2)", False), ("~s(a b)", "~s(a  b)", False)],
)
def test_what_counts_as_a_change(old, new, is_same):
    assert same_code("a.ex", "def f do\n…\nend", old, new) == is_same
