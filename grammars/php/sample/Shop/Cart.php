<?php

namespace Shop;

class Cart // is class Cart
{
    use Rounding;

    private int $cents = 250; // is variable Cart.$cents

    public function __construct(private Tax $tax) {} // is method Cart.__construct

    public function total(): int // is method Cart.total
    {
        $percent = 100 + $this->tax->rate(); // calls Tax.rate
        return self::rounded($this->cents * $percent); // calls Rounding.rounded
    }
}
