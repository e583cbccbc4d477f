package shop

class Tax: // is class Tax
  def rate() = 20 // is method Tax.rate

object Prices: // is class Prices
  def rounded(amount: Int) = amount / 100 // is method Prices.rounded
