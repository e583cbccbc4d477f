package shop;

public class Cart { // is class Cart
    private int cents; // is variable Cart.cents

    public Cart(int cents) { // is method Cart.Cart
        this.cents = cents;
    }

    public int total() { // is method Cart.total
        int percent = 100 + Tax.rate(); // calls Tax.rate
        return rounded(cents * percent); // calls Cart.rounded
    }

    private int rounded(int amount) { // is method Cart.rounded
        return amount / 100;
    }
}
