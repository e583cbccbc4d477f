#include "cart.hpp"

int main() { // is function main
    shop::Cart cart(250); // calls Cart
    shop::Priced *priced = &cart;
    priced->total(); // calls Priced.total; may call Cart.total
    return cart.total(); // calls Cart.total
}
