struct Cart: Priced { // is struct Cart
    let cents: Int // is variable Cart.cents

    func total() -> Int { // is method Cart.total
        let percent = 100 + Tax.rate() // calls Tax.rate
        return rounded(cents * percent) // calls Priced.rounded
    }
}
