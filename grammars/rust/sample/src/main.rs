use corner_shop::Cart;

fn main() { // is function main
    let cart = Cart::new(250).unwrap(); // calls Cart.new
    println!("{}", cart.total()); // calls Cart.total
}
