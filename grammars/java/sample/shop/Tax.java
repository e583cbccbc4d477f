package shop;

class Tax { // is class Tax
    static int rate() { // is method Tax.rate
        return 20;
    }
}
