package shop

object Tax { // is class Tax
    fun rate() = 20 // is method Tax.rate
}

fun rounded(amount: Int) = amount / 100 // is function rounded
