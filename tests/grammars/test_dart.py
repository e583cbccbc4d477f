import pytest
from support.language_cases import same_code
from support.use_cases import check_uses


def test_uses(repo):
    check_uses(
        repo,
        """
        #- pubspec.yaml
        name: shop
        #- lib/cart.dart
        const limit = 3;
        enum Size { small, large }
        class Cart {
          int count = 0;
          Cart({this.count = limit}); // => write Cart.count, read limit
          bool get isFull => count > limit; // => read Cart.count, read limit
          void add(int count) { this.count += count; } // => write Cart.count
        }
        class Box<A, B> { Box({this.item}); var item; } // => write Box.item
        final boxes = [Box<Cart, int>(item: 1).item]; // => call Box, type Cart, write Box.item, read Box.item
        class Shown extends State<Cart> { get n => widget.count; } // => type Cart, read Cart.count
        #- bin/main.dart
        import 'package:shop/cart.dart' show Cart, Size; // => import Cart
        import 'package:shop/cart.dart' as shop;
        class Big extends shop.Cart {} // => extends Cart
        void main(Cart cart, unknown) { // => type Cart
          print('${cart.isFull} ${shop.limit}'); // => call Cart.isFull, read limit
          cart..count = 1..add(2); // => write Cart.count, call Cart.add
          Cart(count: 1).add(unknown.count); // => call Cart, write Cart.count, call Cart.add, read? Cart.count
          switch (unknown) { case Size.small: final limit = 1; print(limit); } // => read Size.small
        }
        """,
    )


@pytest.mark.parametrize(
    ("old", "new", "is_same"),
    [
        ("g(a, [b])", "g(\n  a, // why\n  [b,],\n)", True),
        ("[?a]", "[a]", False),
        ("g(h<A>(b: 1))", "g(h(A)(b: 1))", False),
        ("g(h<A>(b: 1))", "g(\n  h<A>(b: 1),\n)", True),
        ("g(.red, 1_000)", "g(.red, 1_001)", False),
        ("g(.red)", "g(.blue)", False),
        ("[?a, b\n  ?.c]", "[?a, b?.c]", True),
    ],
)
def test_what_counts_as_a_change_in_current_syntax(old, new, is_same):
    assert same_code("a.dart", "library;\nf() => …;", old, new) == is_same
