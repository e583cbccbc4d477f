"""Each kind of use in each language, beside the lookalikes that must not count."""

import pytest
from support.use_cases import check_uses

PYTHON = '''
    #- shop/limits.py
    __all__ = ["MOST"]  # => import MOST
    MOST = 3
    count = 0
    def bump():
        global count
        count += 1  # => write count
        return count  # => read count
    #- shop/order.py
    from dataclasses import dataclass
    class Base:
        def __init__(self):
            self.tags = []  # => write Base.tags
    @dataclass
    class Order(Base):  # => extends Base
        cents: int
        @property
        def euros(self):
            self.tags.append(1)  # => read Base.tags
            return self.cents / 100  # => read Order.cents
    #- shop/use.py
    from shop import limits
    from shop.limits import MOST as LIMIT  # => import MOST
    from shop.order import Order  # => import Order
    def total(order: Order, others: "list[Order]", unknown):  # => type Order, type Order
        """MOST is only named here."""
        order.cents = LIMIT + limits.MOST  # => write Order.cents, read MOST, read MOST
        unknown.cents  # => read? Order.cents
        print(f"é {order.euros}", cents=1)  # => call Order.euros
        Order(cents=2)  # => call Order, write Order.cents
        return isinstance(order, Order), sorted(others, key=total)  # => read Order, read total
    def shadowed(MOST, count=0):
        Order = 1
        return MOST, Order, count
    def marked():
        limits.count = 2  # => write count
        if marked:  # => read marked
            marked.seen = True  # => read marked
'''

TYPESCRIPT = """
    #- types.ts
    export interface Parcel { grams: number; $tag?: string }
    export enum Speed { Slow, Fast = 2 }
    export type Quick = Speed.Fast;  // => type Speed, type Speed.Fast
    export const MOST = 3;
    export const Size = { SMALL: "s" as const, LARGE: 2 } as const;
    console.log(Size.SMALL, { SMALL: 1 }.SMALL);  // => read Size.SMALL
    export class Label {
      constructor(private text: string) { console.log(text); }  // => read Label.text
      show(text: string) { return this.text + text; }  // => read Label.text
    }
    export default class Box implements Parcel {  // => extends Parcel
      grams = MOST;  // => read MOST
      get kilos() { return this.grams / 1000; }  // => read Box.grams
    }
    #- globals.d.ts
    declare const DEBUG: boolean;
    interface Settings {}
    #- index.ts
    export const settings: Settings = DEBUG;  // => type Settings, read DEBUG
    export { MOST as LIMIT } from "./types";  // => import MOST
    #- ship.tsx
    import Crate, { type Parcel, Speed } from "./types";  // => import Box, import Parcel, import Speed
    import { LIMIT } from "./index";  // => import MOST
    class Big extends Crate {}  // => extends Box
    export function postage(parcel: Parcel, unknown: any) {  // => type Parcel
      const { grams } = parcel;  // => read Parcel.grams, read? Box.grams
      parcel.grams++;  // => write Parcel.grams, write? Box.grams
      const other: Parcel = {  // => type Parcel
        grams: LIMIT, $tag: "" };  // => write Parcel.grams, read MOST, write Parcel.$tag
      const unrelated = { grams, MOST: 1 };
      const { $tag } = other;  // => read Parcel.$tag
      return <b>{new Crate().kilos} {Speed.Fast}</b>;  // => call Box, call Box.kilos, read Speed, read Speed.Fast
    }
"""

JAVASCRIPT = """
    #- limits.js
    const MOST = 3;
    let count = 0;
    function bump() { count += 1; return `${count}`; }  // => write count, read count
    module.exports = { MOST, bump };  // => read MOST
    #- use.js
    const { MOST } = require("./limits");  // => import MOST
    const limits = require("./limits");
    function over(n) { return n > MOST || n > limits.MOST; }  // => read MOST, read MOST
    function shadowed(MOST) { let count = MOST; return count; }
"""

JAVA = """
    #- shop/Order.java
    package shop;
    public class Order implements Priced {  // => extends Priced
        public static final int MOST = 3;
        int cents;
        Order(int cents) { this.cents = cents; }  // => write Order.cents
        public int cents() { return cents + MOST; }  // => read Order.cents, read Order.MOST
    }
    #- shop/Priced.java
    package shop;
    public interface Priced {}
    #- shop/Speed.java
    package shop;
    public enum Speed { SLOW, FAST }
    #- app/Till.java
    package app;
    import shop.Order;  // => import Order
    import shop.Speed;  // => import Speed
    import static shop.Order.MOST;  // => import Order, import Order.MOST
    class Till {
        java.util.List<Order> open;  // => type Order
        int ring(Speed speed) {  // => type Speed
            var order = new Order(MOST);  // => call Order, read Order.MOST
            order.cents++;  // => write Order.cents
            switch (speed) { case FAST: return Order.MOST; }  // => read Speed.FAST, read Order, read Order.MOST
            int MOST = order.cents();
            return MOST + Speed.FAST.ordinal();  // => read Speed, read Speed.FAST
        }
    }
"""

KOTLIN = """
    #- shop/Order.kt
    package shop
    const val MOST = 3
    interface Priced
    class Order(var cents: Int) : Priced {  // => extends Priced
        val euros: Int
            get() = cents / 100  // => read Order.cents
    }
    #- app/Till.kt
    package app
    import shop.MOST  // => import MOST
    import shop.Order  // => import Order
    fun ring(order: Order): Int {  // => type Order
        order.cents = MOST  // => write Order.cents, read MOST
        val other = Order(cents = 1)  // => call Order, write Order.cents
        println("${other.cents} $MOST")  // => read Order.cents, read MOST
        return order.euros  // => call Order.euros
    }
    fun shadowed(MOST: Int) = MOST
    class Outer {
        class Middle {
            class Inner
        }
    }
    fun nested(inner: Outer.Middle.Inner) {}  // => type Outer, type Outer.Middle, type Outer.Middle.Inner
"""

JAVA_AND_KOTLIN = """
    #- shop/Stock.java
    package shop;
    public class Stock {
        public static final int MOST = 3;
        public int getSize() { return 0; }
        public void setSize(int size) {}
        int width(Shelf shelf) {  // => type Shelf
            shelf.setDepth(1);  // => write Shelf.depth
            return shelf.getDepth();  // => read Shelf.depth
        }
    }
    #- shop/Shelf.kt
    package shop
    class Shelf(var depth: Int) {
        fun fill(stock: Stock): Int {  // => type Stock
            stock.size = Stock.MOST  // => call Stock.setSize, read Stock, read Stock.MOST
            val size = stock.size  // => call Stock.getSize
            return size
        }
    }
"""

CSHARP = """
    #- Order.cs
    namespace Shop;
    public interface IPriced {}
    public enum Speed { Slow, Fast }
    public class Order : IPriced {  // => extends IPriced
        public const int Most = 3;
        public int cents;
        public int Euros { get => cents / 100; set => cents = value; }  // => read Order.cents, write Order.cents
    }
    #- Till.cs
    using Shop;
    class Till {
        int Ring(Order order) {  // => type Order
            var other = new Order {  // => call Order
                Euros = Order.Most };  // => write Order.Euros, read Order, read Order.Most
            order.cents++;  // => write Order.cents
            var speed = Speed.Fast;  // => read Speed, read Speed.Fast
            int Most = 1;
            return other.Euros + Most;  // => call Order.Euros
        }
    }
"""

GO = """
    #- go.mod
    module example.com/shop
    #- order/order.go
    package order
    const Most = 3
    type Base struct{}
    type Order struct {
        Base  // => extends Base
        Cents int
    }
    func (o *Order) Add() { o.Cents += Most }  // => type Order, write Order.Cents, read Most
    #- main.go
    package main
    import "example.com/shop/order"
    func ring(orders []order.Order) int {  // => type Order
        one := order.Order{Cents: order.Most}  // => call Order, write Order.Cents, read Most
        Most := orders[0].Cents  // => read Order.Cents
        return Most + one.Cents  // => read Order.Cents
    }
"""

RUST = """
    #- Cargo.toml
    [package]
    name = "shop"
    #- src/order.rs
    pub const MOST: u32 = 3;
    pub enum Speed { Slow(u32), Fast }
    pub trait Priced {}
    pub struct Order { pub cents: u32 }
    impl Priced for Order {}  // => extends Priced, type Order
    #- src/lib.rs
    mod order;
    use crate::order::{Order, Speed, MOST};  // => import Order, import Speed, import MOST
    fn ring(order: &mut Order) -> Speed {  // => type Order, type Speed
        order.cents += MOST;  // => write Order.cents, read MOST
        let other = Order { cents: 1 };  // => call Order, write Order.cents
        println!("{MOST} {}", other.cents);  // => read MOST, read Order.cents
        let cents = Speed::Slow(2);  // => read Speed, call Speed.Slow
        Speed::Fast  // => read Speed, read Speed.Fast
    }
"""

C = """
    #- order.h
    #define MOST 3
    #define TWICE (MOST * 2)  // => read MOST
    enum speed { SLOW, FAST };
    struct order { int cents; };
    extern int count;
    #- order.c
    #include "order.h"
    int count;
    #- till.c
    #include "order.h"
    int ring(struct order *one) {  // => type order
        struct order other = { .cents = MOST };  // => type order, write order.cents, read MOST
        one->cents = FAST;  // => write order.cents, read speed.FAST
        count++;  // => write order.c::count
        return other.cents;  // => read order.cents
    }
    int shadowed(int count) { return count; }
"""

CPP = """
    #- order.hpp
    #define SHOP_API __attribute__((unused))
    namespace shop {
    constexpr int most = 3;
    class SHOP_API Priced {};  // => read SHOP_API
    class Order : public Priced {  // => extends Priced
     public:
      Order() : cents(most) {}  // => write Order.cents, read most
      int euros() const;
      int cents;
    };
    }
    #- order.cpp
    #include "order.hpp"
    using shop::Order;
    int Order::euros() const { return cents / shop::most; }  // => read Order.cents, read most
    void ring(Order& order) { order.cents = 1; }  // => write Order.cents
"""

RUBY = """
    #- order.rb
    module Priced; end
    class Base; end
    class Order < Base  # => extends Base
      include Priced  # => extends Priced
      MOST = 3
      def initialize
        @cents = MOST  # => write Order.@cents, read Order.MOST
      end
      def euros
        @cents / 100  # => read Order.@cents
      end
    end
    #- till.rb
    def ring(order)
      order.is_a?(Order) && Order::MOST  # => read Order, read Order, read Order.MOST
    end
"""

PHP = r"""
    #- Order.php
    <?php
    namespace Shop;
    interface Priced {}
    class Order implements Priced {  // => extends Priced
        const MOST = 3;
        public int $cents = 0;
        function add() { $this->cents += self::MOST; }  // => write Order.$cents, read Order.MOST
    }
    #- till.php
    <?php
    use Shop\Order;  // => import Order
    function ring(Order $order) {  // => type Order
        $cents = Order::MOST;  // => read Order, read Order.MOST
        return $order->cents + $cents;  // => read Order.$cents
    }
"""

SWIFT = """
    #- Order.swift
    let most = 3
    protocol Priced {}
    enum Speed { case slow, fast }
    struct Order: Priced {  // => extends Priced
        var cents: Int
        var euros: Int { return cents / 100 }  // => read Order.cents
    }
    #- Till.swift
    func ring(order: inout Order) -> Int {  // => type Order
        order.cents = most  // => write Order.cents, read most
        let other = Order(cents: 1)  // => call Order, write Order.cents
        let speed: Speed = .fast  // => type Speed, read Speed.fast
        return other.euros  // => call Order.euros
    }
    func shadowed(most: Int) -> Int { return most }
"""

BASH = """
    #- limits.sh
    MOST=3
    #- retry.sh
    source ./limits.sh
    retry() {
      echo "$MOST ${MOST}" MOST  # => read MOST, read MOST
    }
    shadowed() {
      local MOST=1
      echo "$MOST"
    }
"""

COMPONENTS = """
    #- limits.ts
    export const MOST = 3;
    #- Cart.vue
    <template>
      <p title="MOST é" :most="MOST">MOST {{ MOST + count }}</p>  // => read MOST, read MOST, read count
      <price-tag />  // => call PriceTag
    </template>
    <script setup lang="ts">
    import { MOST } from "./limits";  // => import MOST
    import PriceTag from "./PriceTag.svelte";  // => import PriceTag
    const count = 1;
    </script>
    #- PriceTag.svelte
    <script>import { MOST } from "./limits";</script>  // => import MOST
    {#if MOST > 1}<b>{MOST}</b>{/if}  // => read MOST, read MOST
    #- page.astro
    ---
    import { MOST } from "./limits";  // => import MOST
    import Tag from "./PriceTag.svelte";  // => import PriceTag
    ---
    <Tag most={MOST} />  // => call PriceTag, read MOST
"""

SCRIPT = """
    #- limits.py
    MOST = 3
    #- report
    #!/usr/bin/env python3
    from limits import MOST  # => import MOST
    print(MOST)  # => read MOST
    #- notes
    MOST
"""

FIXTURES = {name.lower(): text for name, text in dict(globals()).items() if name.isupper()}


@pytest.mark.parametrize("name", FIXTURES)
def test_the_uses_are_those_that_the_comments_give(repo, name):
    check_uses(repo, FIXTURES[name])
