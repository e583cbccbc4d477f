<?php

use Shop\Cart as Basket;
use Shop\Tax;

function checkout($other): int // is function checkout
{
    $cart = new Basket(new Tax()); // calls Cart; calls Tax
    $other->total(); // may call Cart.total
    return $cart->total(); // calls Cart.total
}

checkout(null); // calls checkout
