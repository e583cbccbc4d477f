#import "Cart.h"

int Checkout(void) { // is function Checkout
    Cart *cart = [[Cart alloc] init];
    return [cart totalOf:250 tax:[Tax new]]; // calls Cart.totalOf:tax:
}
