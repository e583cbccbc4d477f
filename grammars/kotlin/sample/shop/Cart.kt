package shop

class Cart(private val cents: Int, private val tax: Tax) { // is class Cart
    fun total(): Int { // is method Cart.total
        val percent = 100 + tax.rate() // calls Tax.rate
        return rounded(cents * percent) // calls rounded
    }

    companion object {
        fun empty() = Cart(0, Tax) // is method Cart.empty; calls Cart
    }
}
