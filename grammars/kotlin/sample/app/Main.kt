package app

import shop.Cart

fun Cart.isFree() = total() == 0 // is method Cart.isFree; calls Cart.total

fun checkout(): Boolean { // is function checkout
    val cart = Cart.empty() // calls Cart.empty
    cart.apply { total() } // calls Cart.total
    return cart.isFree() // calls Cart.isFree
}
