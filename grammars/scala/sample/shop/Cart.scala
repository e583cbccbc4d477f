package shop

class Cart(cents: Int, tax: Tax) { // is class Cart
  def total(): Int = { // is method Cart.total
    val percent = 100 + tax.rate() // calls Tax.rate
    Prices.rounded(cents * percent) // calls Prices.rounded
  }
}
