"""Each overload and constructor has callers of its own."""

import pytest
from support.overload_cases import check_overloads

CASES = {}

CASES["java: numbers widen before they are boxed or spread"] = """
#- Log.java
class Log {
    void put(long n) {} // is long
    void put(Integer n) {} // is boxed
    void put(Object any) {} // is any
    void put(String first, Object... rest) {} // is spread
    void use(Integer boxed, char letter, Log other, String name) {
        put(1); // runs long
        put(letter); // runs long
        put(boxed); // runs boxed
        put(other); // runs any
        long several[] = {};
        put(several); // runs any
        put(name); // runs any
        put(name + 1, 2, 3); // runs spread
        put(com.acme.Lost.value()); // may run long; may run boxed; may run any; may run spread
    }
}
"""

CASES["java: the nearest subtype, across classes"] = """
#- Shape.java
interface Shape {}
class Square implements Shape {}
class Tile extends Square {}
#- Pen.java
class Pen {
    void draw(Shape shape) {} // is shape
    private void lift() { lift(); }
}
#- Brush.java
import java.util.*;
class Brush extends Pen {
    List<Tile> draw;
    private void lift() {} // is lift
    void draw(Square square) {} // is square
    void use(Shape shape, Map<String, List<Tile>> tiles, Object any) {
        draw(shape); // runs shape
        draw(tiles.get("a").get(0)); // runs square
        tiles.forEach((name, row) -> row.stream().findFirst().ifPresent(tile -> draw(tile))); // runs square
        if (any instanceof Shape found) draw(found); // runs shape
    }
}
"""

CASES["java: constructors"] = """
#- Money.java
class Money {
    Money() { // is empty
        this(0); // runs cents
    }
    Money(long cents) {} // is cents
    Money(String text) {} // is text
}
#- Fee.java
class Fee extends Money {
    Fee(int cents) { // is fee
        if (cents < 0) throw new Error();
        super(cents); // runs cents
    }
    Object all() {
        new Money(); // runs empty
        new Fee(1); // runs fee
        return new Money("1"); // runs text
    }
}
enum Coin {
    DIME(10), // runs worth
    TOKEN("free"); // runs named
    Coin(int worth) {} // is worth
    Coin(String name) {} // is named
}
"""

CASES["java: lambdas, wrappers, qualified names and a field over a method"] = """
#- shop/core/Cart.java
package shop.core;
public class Cart {
    public static Cart open() { return null; } // is open
    public int size() { return 0; } // is size
}
#- app/Basket.java
package app;
import java.util.concurrent.*;
import java.util.function.*;
import shop.core.Cart;
record Held(Cart cart) {}
class Basket extends Cart {
    int size;
    void later(Runnable task) {} // is task
    void later(Consumer<Cart> task) {} // is consumer
    <T> T make(Supplier<T> maker) { return null; }
    void use(ThreadLocal<Cart> local, CompletableFuture<Cart> soon, Held held, Basket other) {
        later(() -> {}); // runs task
        later(cart -> cart.size()); // runs consumer; runs size
        local.get().size(); // runs size
        soon.thenApply(cart -> cart.size()); // runs size
        held.cart().size(); // runs size
        other.size(); // runs size
        shop.core.Cart.open().size(); // runs open; runs size
        make(() -> { if (size > 0) { return local.get(); } throw new Error(); }).size(); // runs size
    }
}
"""

CASES["c#: labels, defaults, modes and type arguments"] = """
#- Store.cs
class Store {
    void Get(int id) {} // is id
    void Get(string name, bool fresh = false) {} // is name
    void Get(out int count) { count = 0; } // is count
    void Get<T>(int id) {} // is generic
    void Get(params double[] points) {} // is points
    void Use(short small) {
        Get(small); // runs id
        Get(fresh: true, name: "a"); // runs name
        Get($"{small}"); // runs name
        Get(out var count); // runs count
        Get(count); // runs id
        Get<Store>(1); // runs generic
        Get(1.5, 2); // runs points
    }
}
"""

CASES["c#: extensions, through a using that is relative"] = """
#- Words.cs
namespace Shop.Text;
public static class Words {
    public static int Size(this string text) => 0; // is text
    public static int Size<T>(this IEnumerable<T> items) => 0; // is items
    extension(Cart cart) {
        public int Count(bool all) => 0; // is count
    }
}
#- Other.cs
namespace Other;
public static class Words {
    public static int Size(this string text) => 1; // is hidden
}
#- Cart.cs
namespace Shop;
using Text;
public class Cart {
    public int Count { get; }
    void Use(string name, List<Cart> carts) {
        name.Size(); // runs text
        carts.Where(cart => cart.Count(true) > 0).Size(); // runs count; runs items
    }
}
"""

CASES["c#: constructions that name no class"] = """
#- Rate.cs
record Rate(int Percent) { // is primary
    public Rate(string text) : this(1) {} // is text; runs primary
}
class Tax {
    Rate low = new("low"); // runs text
    Rate High() => new("high"); // runs text
    void Set(Rate rate) => Set(new("next")); // runs text
}
"""

CASES["c#: the caller's own type parameter is no other type"] = """
#- Check.cs
interface IContext {}
class Context<T> : IContext { public static Context<T> Of(T value) => null; }
class Check<T> {
    void Run(T value) {} // is value
    void Run(IContext context) {} // is context
    void Take(Func<T, string> text) {} // is text
    void Take(Func<T, int> number) {} // is number
    void Use(T value, Func<T, int> count) {
        Run(Context<T>.Of(value)); // runs context
        Take(count); // runs number
    }
}
"""

CASES["c#: variables of patterns, queries and accessors"] = """
#- Node.cs
class Node {
    Func<Node> make;
    Node Next { set => value.Visit(); } // runs visit
    void Visit() {} // is visit
    void Use(object any, List<Node> all) {
        if (Next is { } next) next.Visit(); // runs visit
        if (any is Node { Next: var inner }) inner.Visit(); // runs visit
        if (all is [var first, ..]) first.Visit(); // runs visit
        var seen = from node in all let after = node.Next select after.Visit(); // runs visit
        new { Next, Own = this }.Own.Visit(); // runs visit
        make?.Invoke().Visit(); // runs visit
    }
}
"""


@pytest.mark.parametrize("case", CASES)
def test_callers_of_each_overload(repo, case):
    check_overloads(repo, CASES[case])


def test_a_bare_name_means_all_overloads(repo):
    repo.write("A.java", "class A {\n void f() {}\n void f(int a) {}\n void g() { f(); }\n void h() { f(1); }\n}\n")
    assert [call["caller"] for call in repo.json("callers", "A.f")["calls"]] == ["A.g", "A.h"]
