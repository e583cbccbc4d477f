struct cart { // is struct cart
    int cents;
};

int cart_total(const struct cart *cart);

static inline int rate(void) { // is function rate
    return 20;
}
