using Shop;

namespace App;

class Program // is class Program
{
    static int Run(Cart[] saved) // is method Program.Run
    {
        var cart = new Cart(250); // calls Cart
        foreach (var old in saved)
            old?.Clear(); // calls Cart.Clear
        return cart.Total() + Shop.Tax.Rate(); // calls Cart.Total; calls Tax.Rate
    }

    static void Empty(dynamic anything) => anything.Clear(); // is method Program.Empty; may call Cart.Clear
}
