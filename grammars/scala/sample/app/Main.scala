package app

import shop.{Cart, Tax}

def checkout(): Int = // is function checkout
  val cart = new Cart(250, Tax()) // calls Cart; calls Tax
  cart.total() // calls Cart.total
