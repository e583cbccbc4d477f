import pytest
from support.language_cases import same_code
from support.use_cases import check_uses


def test_uses(repo):
    check_uses(
        repo,
        """
        #- shop.zig
        pub const limit = 3;
        pub const Size = enum { small, large };
        pub const Cart = struct {
            count: u32 = limit, // => read limit
            size: Size,
            pub fn init() Cart { // => type Cart
                return .{ .count = 0, .size = .small }; // => write Cart.count, read Size.small
            }
        };
        #- main.zig
        const shop = @import("shop.zig");
        const Basket = shop.Cart; // => import Cart
        fn run(cart: *Basket, other: anytype) u32 { // => type Cart
            const fresh: Basket = .init(); // => type Cart, call Cart.init
            cart.count += other.count; // => write Cart.count, read? Cart.count
            return switch (fresh.size) {
                .small => shop.limit, // => read Size.small, read limit
                else => 0,
            };
        }
        """,
    )


@pytest.mark.parametrize(
    ("old", "new", "is_same"),
    [
        ("g(1, 2);", "g(\n  1, // why\n  2,\n);", True),
        ("const a, const b = g();", "const a, var b = g();", False),
        ("x: switch (a) { 0 => continue :x 1, }", "x: switch (a) { 0 => break :x 1, }", False),
    ],
)
def test_what_counts_as_a_change_in_current_syntax(old, new, is_same):
    template = "const E = enum {\n  a,\n  const k = 1;\n};\nfn f() void {\n…\n}"
    assert same_code("a.zig", template, old, new) == is_same
