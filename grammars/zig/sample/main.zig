const Cart = @import("shop.zig").Cart;

pub fn checkout() u32 { // is function checkout
    const cart = Cart.init(250); // calls Cart.init
    return cart.total(); // calls Cart.total
}
