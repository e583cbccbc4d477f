"""C#, beyond its sample."""

import pytest
from support.language_cases import check_calls, check_rename_and_move, same_code

FUNCTION = "class A { int F(B p) {\n…\n} }"
SAME = [
    ("return (p.X * 2) + 1;", "return p.X * 2\n  + 1; // Why."),
    ("var a = new[] { 1, 2 };", "var a = new[] { 1, 2, };"),
    ('var a = p.a; return G(a: a, $"{a}");', 'var b = p.a; return G(a: b, $"{b}");'),
    ("foreach (var a in p) G(a);", "foreach (var b in p) G(b);"),
]
DIFFERENT = [
    ("return (p.X + 2) * 3;", "return p.X + 2 * 3;"),
    ("G('a');", 'G("a");'),
    ('G("a\\n");', 'G(@"a\\n");'),
    ('G($"a\\n");', 'G($@"a\\n");'),
    ('G("a b");', 'G("a  b");'),
    ('G($"{p:x}");', 'G($"{p:d}");'),
    ("p?.G();", "p.G();"),
    ("var a = 1; G(a: a);", "var b = 1; G(b: b);"),
    ("var a = new int[1,1]; int[,] c;", "var a = new int[1,1]; int[] c;"),
    ("var a = 1; G(new { a });", "var b = 1; G(new { b });"),
    ("if (p) G();", "if (p); G();"),
]


@pytest.mark.parametrize(("old", "new"), SAME + DIFFERENT)
def test_only_meaning_is_a_change(old, new):
    assert same_code("a.cs", FUNCTION, old, new) == ((old, new) in SAME)


def test_an_anchor_follows_a_function_renamed_and_moved(repo):
    check_rename_and_move(
        repo,
        "cs",
        """
        class Cart {
            int NAME(Item[] items) {
                var sum = price(items) + shipping(items);
                audit("charged", sum, currency(items));
                return rounded(sum * 100, discount(items));
            }
        }
        """,
    )


def test_namespaces_usings_and_aliases(repo):
    check_calls(
        repo,
        """
        #- lib/Tax.cs
        namespace Shop.Money.Rules;
        public static class Tax { public static int Rate() => 1; }
        #- other/Tax.cs
        namespace Other;
        public static class Tax { public static int Rate() => 2; }
        class User { int F() => Tax.Rate(); }
        #- app/app.csproj
        #- app/Usings.cs
        global using Shop.Money.Rules;
        #- app/Main.cs
        using Duty = Shop.Money.Rules.Tax;
        using static Shop.Money.Rules.Tax;
        namespace Shop.App;
        class Main {
            int A() => Tax.Rate(); // calls Tax.Rate
            int B() => Duty.Rate(); // calls Tax.Rate
            int C() => Rate(); // calls Tax.Rate
            int D() => Money.Rules.Tax.Rate(); // calls Tax.Rate
            int E() => Other.Tax.Rate();
        }
        #- tool/tool.csproj
        #- tool/Main.cs
        class Tool { int A() => Tax.Rate(); }
        """,
        "lib/Tax.cs::Tax.Rate",
    )


def test_partial_classes_properties_and_awaited_results(repo):
    check_calls(
        repo,
        """
        #- One.cs
        partial class Cart { public void Clear() {} }
        #- Two.cs
        partial class Cart {
            Cart Last { get { return this; } }
            Task<Cart> Load() => null;
            async void Run(List<Cart> carts, string text) {
                Clear(); // calls Cart.Clear
                Last?.Last.Clear(); // calls Cart.Clear
                (await Load()).Clear(); // calls Cart.Clear
                carts[0].Clear(); // calls Cart.Clear
                carts.Clear();
            }
        }
        """,
        "Cart.Clear",
    )


def test_extensions_and_a_property_named_as_its_type(repo):
    check_calls(
        repo,
        """
        #- Cart.cs
        class Tax { public void Apply() {} }
        static class Words { public static string Slug(this string text) => text; }
        class Cart {
            Tax Tax { get; } = new Tax();
            void Run(string name) {
                Tax.Apply(); // calls Tax.Apply
                name.Slug(); // calls Words.Slug
            }
        }
        """,
        "Tax.Apply",
        "Words.Slug",
    )
