namespace Shop
{
    public partial class Cart : Priced // is class Cart
    {
        private int cents; // is variable Cart.cents

        public Cart(int cents) { this.cents = cents; } // is method Cart.Cart

        public bool IsFree => Total() == 0; // is variable Cart.IsFree; is method Cart.IsFree.get; calls Cart.Total

        public int Total() // is method Cart.Total
        {
            int percent = 100 + Tax.Rate(); // calls Tax.Rate
            return Rounded(cents * percent); // calls Priced.Rounded
        }

        public void Clear() { cents = 0; } // is method Cart.Clear
    }
}
