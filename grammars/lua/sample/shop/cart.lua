local prices = require("shop.prices")

local Cart = {} -- is class Cart
Cart.__index = Cart

function Cart.new(cents) -- is method Cart.new
  local self = setmetatable({}, Cart)
  self.cents = cents
  return self
end

function Cart:total() -- is method Cart.total
  local percent = 100 + prices.rate() -- calls M.rate
  return prices.rounded(self.cents * percent) -- calls rounded
end

return Cart
