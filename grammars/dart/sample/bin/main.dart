import 'package:shop/cart.dart';
import 'package:shop/prices.dart' show Tax;

int checkout() { // is function checkout
  final cart = Cart.of(250); // calls Cart.of
  return cart.total(Tax()); // calls Cart.total; calls Tax
}
