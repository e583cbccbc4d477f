namespace shop {

class Priced { // is class Priced
public:
    virtual int total() const = 0; // is method Priced.total
};

class Cart : public Priced { // is class Cart
public:
    explicit Cart(int cents) : cents_(cents) {} // is method Cart.Cart
    int total() const override;

private:
    int rounded(int amount) const { return amount / 100; } // is method Cart.rounded
    int cents_;
};

int rate();

}
