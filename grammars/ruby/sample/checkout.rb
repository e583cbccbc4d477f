require_relative "shop"

def checkout(other) # is function checkout
  cart = Shop::Cart.new(250) # calls Shop.Cart
  puts cart.total # calls Shop.Cart.total
  other.total # may call Shop.Cart.total
end

checkout(nil) # calls checkout
