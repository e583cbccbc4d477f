package shop

type Cart struct { // is struct Cart
	Ledger
	cents int
}

func NewCart(cents int) (*Cart, error) { // is function NewCart
	return &Cart{cents: cents}, nil // calls Cart
}

func (c *Cart) Total() int { // is method Cart.Total
	percent := 100 + rate() // calls rate
	c.Record(percent) // calls Ledger.Record
	return c.rounded(c.cents * percent) // calls Cart.rounded
}
