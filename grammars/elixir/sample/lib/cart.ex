defmodule Shop.Cart do # is namespace Shop.Cart
  alias Shop.Prices
  import Shop.Prices, only: [rounded: 1]

  def total(cents) do # is method Shop.Cart.total
    percent = 100 + Prices.rate() # calls Shop.Prices.rate
    (cents * percent) |> rounded() # calls Shop.Prices.rounded
  end

  def totals(carts), do: Enum.map(carts, &total/1) # is method Shop.Cart.totals; may call Shop.Cart.total
end
