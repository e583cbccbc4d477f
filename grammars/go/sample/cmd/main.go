package main

import (
	"fmt"

	"example.com/store/shop"
)

func main() { // is function main
	cart, _ := shop.NewCart(250) // calls NewCart
	fmt.Println(cart.Total()) // calls Cart.Total
}
