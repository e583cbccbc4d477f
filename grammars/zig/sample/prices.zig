pub const rate = 20; // is variable rate

pub fn rounded(amount: u32) u32 { // is function rounded
    return amount / 100;
}
