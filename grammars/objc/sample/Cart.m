#import "Cart.h"

int Rounded(int amount) { // is function Rounded
    return amount / 100;
}

@implementation Cart // is class Cart

- (int)totalOf:(int)cents tax:(Tax *)tax { // is method Cart.totalOf:tax:
    int percent = 100 + [tax rate]; // calls Tax.rate
    return Rounded(cents * percent); // calls Rounded
}

@end
