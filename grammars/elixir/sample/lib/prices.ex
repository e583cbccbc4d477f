defmodule Shop.Prices do # is namespace Shop.Prices
  @rate 20 # is variable Shop.Prices.@rate

  def rate, do: @rate # is method Shop.Prices.rate

  def rounded(amount) when amount > 0, do: div(amount, 100) # is method Shop.Prices.rounded
end
