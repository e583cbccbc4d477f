namespace Shop;

public abstract class Priced // is class Priced
{
    protected int Rounded(int amount) => amount / 100; // is method Priced.Rounded
}

public static class Tax // is class Tax
{
    public static int Rate() => 20; // is method Tax.Rate
}
