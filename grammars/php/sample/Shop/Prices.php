<?php

namespace Shop;

trait Rounding // is trait Rounding
{
    private static function rounded(int $amount): int // is method Rounding.rounded
    {
        return intdiv($amount, 100);
    }
}

class Tax // is class Tax
{
    public function rate(): int { return 20; } // is method Tax.rate
}
