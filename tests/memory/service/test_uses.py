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
    assert [span.text for span in repository.read("Parcel.grams")] == ["  grams: number"]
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


def test_calls_outwards_name_the_notes_on_the_callee(shop):
    on_caller, on_callee = (shop.remember(f"On {name}", name)["id"] for name in ("pay", "Order.euros"))
    assert [call["notes"] for call in shop.json("callers", "Order.euros")["calls"]] == [[on_caller]]
    assert [call["notes"] for call in shop.json("callers", "pay", "--direction=out")["calls"]] == [[on_callee]]


def test_a_line_means_one_overload_or_constructor_and_a_name_all(repo):
    repo.write_files("""
        #- Log.cs
        class Log {
            public Log() {}
            public Log(int level) {}
            public void Put(string text) {}
            public void Put(string text, int level) {}
        }
        #- Use.cs
        class Use {
            void Quiet() { new Log().Put("a"); }
            void Loud() { new Log(2).Put("b", 2); }
        }
    """)
    for target, holders in {"Log.cs:2": ["Use.Quiet"], "Log.cs:5": ["Use.Loud"]}.items():
        assert [call["caller"] for call in repo.json("callers", target)["calls"]] == holders
        assert [ref["holder"] for ref in repo.json("refs", target)["refs"]] == holders
    assert repo.run("callers", "Put").out.endswith(
        "2 resolved and 0 possible: Log.cs:5-5  method Log.Put  (with 1 other overload; path:LINE chooses one)\n"
    )


def test_implementations_go_to_any_depth(shop):
    assert [symbol["name"] for symbol in shop.json("implementations", "Order")["symbols"]] == ["Gift", "Voucher"]
    assert [symbol.qualified_name for symbol in Repository(shop.root).implementations("Order.euros")] == ["Gift.euros"]


def test_a_line_with_several_definitions_says_which_it_took(shop):
    answer = shop.json("callers", "parcel.ts:5")
    assert answer["target"]["name"] == "a" and "also defines Tiny.b." in answer["warnings"][0]
    answer = shop.json("callers", "parcel.ts:5:36")
    assert (answer["target"]["name"], answer["warnings"]) == ("b", [])


def test_a_language_whose_uses_are_not_followed_says_so(repo):
    repo.write("vat.pl", "sub vat { 2 }\nprint vat();\n")
    repo.commit()
    repo.write("vat.pl", "sub vat { 3 }\nprint vat();\n")
    for question in (("callers", "vat"), ("refs", "vat"), ("implementations", "vat"), ("impact",)):
        assert repo.json(*question)["warnings"] == [
            "Uses are not followed in perl, so none can be listed. Try `myc grep vat`."
        ]


def test_a_name_may_have_any_case_only_where_its_language_allows(shop):
    shop.write("shop.sql", "CREATE TABLE Invoices (id int);\nSELECT id FROM INVOICES;\n")
    assert [ref["line"] for ref in shop.json("refs", "invoices")["refs"]] == [2]
    assert shop.error("refs", "limit")["code"] == "no_such_symbol"


def test_a_member_may_be_named_by_a_class_that_inherits_it(repo):
    repo.write_files("""
        #- base.py
        class Base:
            def __init__(self):
                self.config = {
                    "debug": False,
                }
                self.name = ""

            @property
            def debug(self): ...

            @debug.setter
            def debug(self, value): ...

            def log(self):
                return self.debug
        #- app.py
        from base import Base

        class App(Base):
            def run(self):
                self.debug = True
        """)
    answer = repo.json("callers", "App.debug")
    assert [call["caller"] for call in answer["calls"]] == ["App.run", "Base.log"]
    assert answer["warnings"] == ["App.debug is inherited, so this is about Base.debug."]
    spans = repo.json("read", "app.py::App.config", "App.debug")["spans"]
    assert [(span["start"], span["end"]) for span in spans] == [(3, 5), (8, 9), (11, 12)]
    assert repo.error("refs", "App.absent")["code"] == "no_such_symbol"


def test_a_name_that_is_no_text_is_not_found(repo):
    repo.write("a.py", "def f(): ...\n")
    assert repo.json("symbol", "\udcff")["symbols"] == []
    assert repo.error("refs", "\udcff")["code"] == "no_such_symbol"
