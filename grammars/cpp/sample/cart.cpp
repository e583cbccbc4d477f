#include "cart.hpp"

namespace shop {

int rate() { // is function rate
    return 20;
}

int Cart::total() const { // is method Cart.total
    int percent = 100 + rate(); // calls rate
    return rounded(cents_ * percent); // calls Cart.rounded
}

}
