pub mod shop;

pub use shop::Cart;

fn rate() -> u32 { // is function rate
    20
}
