extension Cart {
    var isFree: Bool { total() == 0 } // is method Cart.isFree; calls Cart.total
}

func checkout(saved: Cart?) -> Int { // is function checkout
    let cart = Cart(cents: 250) // calls Cart
    guard let old = saved else { return cart.total() } // calls Cart.total
    return old.rounded(1) // calls Priced.rounded
}
