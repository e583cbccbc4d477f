package shop

const standardRate = 20 // is variable standardRate

type Ledger struct{} // is struct Ledger

func (Ledger) Record(amount int) {} // is method Ledger.Record

func rate() int { // is function rate
	return standardRate
}

func (c *Cart) rounded(amount int) int { // is method Cart.rounded
	return amount / 100
}
