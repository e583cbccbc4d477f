#include "cart.h"

static int rounded(int amount) { // is function rounded
    return amount / 100;
}

int cart_total(const struct cart *cart) { // is function cart_total
    int percent = 100 + rate(); // calls rate
    return rounded(cart->cents * percent); // calls rounded
}
