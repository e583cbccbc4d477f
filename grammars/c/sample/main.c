#include <stdlib.h>

#include "cart.h"

static void goodbye(void) {} // is function goodbye

int main(void) { // is function main
    struct cart cart = {250};
    atexit(goodbye); // may call goodbye
    return cart_total(&cart); // calls cart_total
}
