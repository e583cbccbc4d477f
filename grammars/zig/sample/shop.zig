const prices = @import("prices.zig");

pub const Cart = struct { // is struct Cart
    cents: u32,

    const Self = @This();

    pub fn init(cents: u32) Self { // is method Cart.init
        return .{ .cents = cents };
    }

    pub fn total(self: *const Self) u32 { // is method Cart.total
        const percent = 100 + prices.rate;
        return prices.rounded(self.cents * percent); // calls rounded
    }
};
