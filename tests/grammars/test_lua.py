import pytest
from support.language_cases import same_code
from support.use_cases import check_uses


def test_uses(repo):
    check_uses(
        repo,
        """
        #- lua/shop/init.lua
        local M = {}
        M.limit = 3
        function M.tax(cents) return { limit = M.limit, [M.limit] = cents } end -- => read M.limit, read M.limit
        return M
        #- lua/shop/parts/shop.lua
        local Other = {}
        function Other.tax() end
        return Other
        #- lua/shop/parts/main.lua
        local shop = require "shop"
        local function run(limit)
          local floor, tax = math.floor, shop.tax -- => read M.tax
          shop.limit = limit -- => write M.limit
          return tax(1) -- => call M.tax
        end
        """,
    )


@pytest.mark.parametrize(
    ("old", "new", "is_same"),
    [
        ("f 'a'; g { 1; 2 }", 'f("a") -- why\ng({ 1, 2, })', True),
        ("return f()", "return (f())", False),
        ("f [[a b]]", "f [[a  b]]", False),
    ],
)
def test_what_counts_as_a_change(old, new, is_same):
    assert same_code("a.lua", "…", old, new) == is_same
