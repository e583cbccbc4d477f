module Shop # is namespace Shop
  module Rounding # is namespace Shop.Rounding
    def rounded(amount) # is method Shop.Rounding.rounded
      amount / 100
    end
  end

  class Tax # is class Shop.Tax
    def self.rate = 20 # is method Shop.Tax.rate
  end

  class Cart # is class Shop.Cart
    include Rounding

    attr_reader :cents # is method Shop.Cart.cents

    def initialize(cents) # is method Shop.Cart.initialize
      @cents = cents
    end

    def total # is method Shop.Cart.total
      percent = 100 + Tax.rate # calls Shop.Tax.rate
      rounded(cents * percent) # calls Shop.Rounding.rounded; calls Shop.Cart.cents
    end
  end
end
