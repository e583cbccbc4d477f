import pytest

from myc.memory.api import InputError, Repository


@pytest.fixture
def shop(repo):
    repo.write_files("""
        #- order.py
        LIMIT = 3

        class Order:
            def __init__(self, cents):
                self.cents = min(cents, LIMIT)

            @property
            def euros(self):
                return self.cents / 100

        class Gift(Order):
            @property
            def euros(self):
                return 0

        class Voucher(Gift): ...
        #- pay.py
        from order import LIMIT, Order

        def pay(order: Order):
            order.cents = LIMIT
            return order.euros
        #- parcel.ts
        export interface Parcel {
          grams: number
        }
        export const heavy = (parcel: Parcel) => parcel.grams > 9
        class Tiny { a() { const x = 1 } b() { this.a() } }
    """)
    return repo


def uses(answer):
    return [(ref["path"], ref["line"], ref["kind"]) for ref in answer["refs"]]


def test_refs_show_kinds_lines_and_notes(shop):
    note = shop.remember("Paying caps the order", "pay")["id"]
    assert shop.run("refs", "LIMIT", "--offset=1").out.split("\n") == [
        "pay.py:1:19  import  <module>  | from order import LIMIT, Order",
        f"pay.py:4:19  read  pay  [notes: {note}]  | order.cents = LIMIT",
        "3 resolved (read 2, import 1) and 0 possible: order.py:1-1  variable LIMIT",
        "",
    ]
    answer = shop.json("refs", "Order", "--kind=extends")
    assert uses(answer) == [("order.py", 11, "extends")] and answer["refs"][0]["text"] == "class Gift(Order):"


def test_a_field_that_is_no_symbol_is_a_target(shop):
    for target in ("grams", "Parcel.grams", "parcel.ts::Parcel.grams", "parcel.ts:2"):
        assert uses(shop.json("refs", target)) == [("parcel.ts", 4, "read")]
    repository = Repository(shop.root)
    assert [ref.holder for ref in repository.refs("order.py:5", kind="write")][-1] == "pay"
    with pytest.raises(InputError, match="one of call"):
        repository.refs("LIMIT", kind="reads")
    assert shop.error("refs", "Parcel.kilos")["code"] == "no_such_symbol"


def test_callers_read_properties_and_point_at_other_uses(shop):
    answer = shop.json("callers", "Order.euros")
    assert [call["text"] for call in answer["calls"]] == ["return order.euros"] and answer["warnings"] == []
    for target in ("order.py::LIMIT", "parcel.ts::Parcel.grams"):
        assert f"`myc refs {target}`" in shop.json("callers", target)["warnings"][0]
    assert shop.json("callers", "pay")["warnings"] == []


def test_implementations_go_to_any_depth(shop):
    assert [symbol["name"] for symbol in shop.json("implementations", "Order")["symbols"]] == ["Gift", "Voucher"]
    assert [symbol.qualified_name for symbol in Repository(shop.root).implementations("Order.euros")] == ["Gift.euros"]


def test_a_line_with_several_definitions_says_which_it_took(shop):
    answer = shop.json("callers", "parcel.ts:5")
    assert answer["target"]["name"] == "a" and "also defines Tiny.b." in answer["warnings"][0]
    answer = shop.json("callers", "parcel.ts:5:36")
    assert (answer["target"]["name"], answer["warnings"]) == ("b", [])
