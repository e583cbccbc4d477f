import 'prices.dart' as prices;

class Cart { // is class Cart
  final int cents; // is variable Cart.cents

  Cart.of(this.cents); // is method Cart.of

  int total(prices.Tax tax) { // is method Cart.total
    final percent = 100 + tax.rate(); // calls Tax.rate
    return prices.rounded(cents * percent); // calls rounded
  }
}
