local Cart = require "shop.cart"

function checkout() -- is function checkout
  local cart = Cart.new(250) -- calls Cart.new
  return cart:total() -- calls Cart.total
end
