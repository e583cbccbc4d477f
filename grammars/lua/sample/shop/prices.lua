local M = {} -- is table M

local function rounded(amount) -- is function rounded
  return amount // 100
end

function M.rate() -- is method M.rate
  return 20
end

M.rounded = rounded

return M
