"""PHP, beyond its sample."""

import pytest
from support.language_cases import check_calls, check_rename_and_move, same_code

FUNCTION = "<?php function f($p) {\n…\n}"
SAME = [
    ("g('a', [1, 2]);", 'g(\n"a", [1, 2,],\n); # Why.'),
    ("return ($p * 2) + 1;", "return $p * 2 + 1;"),
    ('$count = count($p->count); return "a $count";', '$n = count($p->count); return "a $n";'),
    ("foreach ($p as $k => $v) g($k, $v);", "foreach ($p as $i => $x) g($i, $x);"),
]
DIFFERENT = [
    ("return ($p + 1) * 2;", "return $p + 1 * 2;"),
    ("g('$p');", 'g("$p");'),
    ("g('a\\n');", 'g("a\\n");'),
    ("$p?->g();", "$p->g();"),
    ("$p->a;", "$p->$a;"),
    ("$a = 1; $p->a;", "$b = 1; $p->b;"),
    ("global $a; $a = 1;", "global $b; $b = 1;"),
    ("$this->a = 1;", "$this->b = 1;"),
    ("if ($p) g();", "if ($p); g();"),
    ("[, $a] = $p;", "[$a] = $p;"),
]


@pytest.mark.parametrize(("old", "new"), SAME + DIFFERENT)
def test_only_meaning_is_a_change(old, new):
    assert same_code("a.php", FUNCTION, old, new) == ((old, new) in SAME)


def test_an_anchor_follows_a_function_renamed_and_moved(repo):
    check_rename_and_move(
        repo,
        "php",
        """
        <?php
        function NAME($items) {
            $sum = price($items) + shipping($items);
            audit("charged", $sum, currency($items));
            return rounded($sum * 100, discount($items));
        }
        """,
    )


def test_names_follow_namespaces_and_uses(repo):
    check_calls(
        repo,
        r"""
        #- money.php
        <?php namespace Shop\Money;
        class Tax { static function rate() {} }
        function round_up() {}
        #- other.php
        <?php namespace Shop;
        use Shop\Money\{Tax};
        use function Shop\Money\round_up as up;
        Tax::rate(); // calls Tax.rate
        Money\Tax::rate(); // calls Tax.rate
        \Shop\Money\Tax::rate(); // calls Tax.rate
        up(); // calls round_up
        round_up();
        #- own.php
        <?php namespace Shop;
        class Tax { static function rate() {} }
        Tax::rate();
        """,
        "money.php::Tax.rate",
        "round_up",
    )


def test_a_trait_wins_over_the_parent_except_through_parent(repo):
    check_calls(
        repo,
        """
        #- cart.php
        <?php
        class Base { function save() {} }
        trait Audited { function save() {} }
        class Cart extends Base {
            use Audited;
            private $save;
            static function make(): static { return new static(); }
            function run() {
                $this->save(); // calls Audited.save
                parent::save(); // calls Base.save
                self::make()->save(); // calls Audited.save
            }
        }
        """,
        "Base.save",
        "Audited.save",
    )
