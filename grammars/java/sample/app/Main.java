package app;

import shop.Cart;

class Main { // is class Main
    int run() { // is method Main.run
        Cart cart = new Cart(250); // calls Cart
        return cart.total(); // calls Cart.total
    }
}
