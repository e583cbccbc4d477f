pub struct Cart { // is struct Cart
    cents: u32,
}

impl Cart {
    pub fn new(cents: u32) -> Option<Self> { // is method Cart.new
        Some(Self { cents }) // calls Cart
    }

    pub fn total(&self) -> u32 { // is method Cart.total
        let percent = 100 + crate::rate(); // calls rate
        Self::rounded(self.cents * percent) // calls Cart.rounded
    }

    fn rounded(amount: u32) -> u32 { // is method Cart.rounded
        amount / 100
    }
}
