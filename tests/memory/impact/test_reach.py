"""Every kind of use carries a change, and no further than it must."""

import pytest
from support.repository import split_fixture


def impact(repo, project, *edits, notes=()):
    repo.write_files(project)
    repo.commit()
    for target in notes:
        repo.remember(target, target)
    for path, text in split_fixture(project).items():
        for old, new in edits:
            text = text.replace(old, new)
        repo.write(path, text.encode())
    answer = repo.json("impact")
    uses = {(use["caller"], use["kind"], use["callee"], use["change"]) for use in answer["callers"]}
    return uses, {test["name"] for test in answer["tests"]}, {note["text"]: note["reason"] for note in answer["notes"]}


def test_constants_properties_and_fields_of_data_classes(repo):
    uses, tests, notes = impact(
        repo,
        """
        #- shop.py
        LIMIT = 41
        DOUBLE = LIMIT * 2

        class Order:
            @property
            def euros(self):
                return 41

            def show(self):
                return "order"

        class Line:
            count: int = 41
        #- rules.py
        from shop import DOUBLE, LIMIT, Order

        def allows(n):
            return n < DOUBLE

        def describe(order: Order):
            return order.show()
        #- test_shop.py
        from rules import allows, describe
        from shop import Line, Order

        def test_constant():
            assert allows(1)

        def test_property():
            assert Order().euros

        def test_field():
            Line()

        def test_another_method():
            describe(Order())
        """,
        ("41", "42"),
        notes=("DOUBLE", "describe"),
    )
    assert uses == {
        ("DOUBLE", "read", "LIMIT", "edited"),
        ("test_property", "call", "Order.euros", "edited"),
        ("test_field", "call", "Line", "edited"),
    }
    assert tests == {"test_constant", "test_property", "test_field"}
    assert notes == {"DOUBLE": "its code reads LIMIT, which was edited"}


def test_types_and_their_fields(repo):
    uses, _, notes = impact(
        repo,
        """
        #- types.ts
        export interface Parcel {
          grams: number
          label: string
          fragile: 41
        }
        export const load = (): Parcel => JSON.parse("")
        export const GONE = 1
        #- ship.ts
        import { GONE, load } from './types'
        export function weight() { return load().grams }
        export function label() { return load().label }
        export function care() { return load().fragile }
        #- Store.java
        interface Store {
          void save(int n);
        }
        #- Disk.java
        class Disk implements Store {
          public void save(int n) {}
          void copy(Store other) {}
        }
        """,
        *(("grams: number", "kilos: number"), ("41", "42"), ("export const GONE = 1", ""), ("int n);", "long n);")),
        notes=("weight", "ship.ts::label"),
    )
    assert uses == {
        ("load", "type", "Parcel", "edited"),
        ("weight", "read", "Parcel.grams", "removed"),
        ("care", "read", "Parcel.fragile", "edited"),
        ("<module>", "import", "GONE", "removed"),
        ("Disk", "extends", "Store", "edited"),
    }
    assert notes == {"weight": "its code reads Parcel.grams, which was removed"}


def test_a_type_that_is_only_its_members_changes_with_them(repo):
    uses, _, _ = impact(
        repo,
        """
        #- rows.py
        class Row(TypedDict):
            cents: int

        class Bill:
            cents: int
            def show(self): ...

        def total(row: Row, bill: Bill):
            return row["cents"]
        #- Level.java
        enum Level {
          LOW,
          HIGH
        }
        #- Log.java
        class Log {
          Object last = Level.HIGH;
          void put(Level level) {}
        }
        """,
        ("cents: int", "cents: str"),
        ("  HIGH\n", "  HIGH,\n  TOP\n"),
    )
    assert uses == {("total", "type", "Row", "edited"), ("Log.put", "type", "Level", "edited")}


def test_constants_in_go_and_properties_in_csharp(repo):
    uses, tests, _ = impact(
        repo,
        """
        #- go.mod
        module shop
        #- retry.go
        package shop
        const Tries = 41
        func MayRetry(n int) bool { return n < Tries }
        #- retry_test.go
        package shop
        func TestStops(t *testing.T) { MayRetry(3) }
        #- Order.cs
        class Order {
            public int Euros => 41;
        }
        #- OrderTests.cs
        class OrderTests {
            [Fact]
            void Euros() { Assert.Equal(2, new Order().Euros); }
        }
        """,
        ("41", "42"),
    )
    assert uses == {("MayRetry", "read", "Tries", "edited"), ("OrderTests.Euros", "call", "Order.Euros", "edited")}
    assert tests == {"TestStops", "OrderTests.Euros"}


def test_a_change_goes_on_through_a_property_and_a_function_that_is_handed_on(repo):
    _, tests, _ = impact(
        repo,
        """
        #- shop.py
        RATE = 41

        def taxed(n):
            return n * RATE

        class Order:
            @property
            def tax(self):
                return RATE

            def levy(self):
                return RATE
        #- test_shop.py
        from shop import Order, taxed

        def test_handed_on():
            map(taxed, [])

        def test_property():
            Order().tax

        def test_not_by_name_alone(anything):
            map(anything.levy, [])
        """,
        ("41", "42"),
    )
    assert tests == {"test_handed_on", "test_property"}


def test_a_base_class_sets_up_the_tests_of_its_subclasses(repo):
    _, tests, _ = impact(
        repo,
        """
        #- tests/base.py
        class Base:
            def setUp(self):
                self.n = 41
        #- tests/test_heir.py
        from tests.base import Base

        class Heir(Base):
            def test_yes(self): ...

        class Stranger:
            def test_no(self): ...
        """,
        ("41", "42"),
    )
    assert tests == {"Heir.test_yes"}


def test_tests_that_reach_an_override_through_its_interface_are_possible(repo):
    project = """
        #- store.go
        package store

        type Store interface{ Save() int }
        type Disk struct{}

        func blocks() int { return 41 }
        func (Disk) Save() int { return blocks() }
        func Put(s Store) int { return s.Save() }
        func Count() int { return blocks() }
        func Other() int { return 0 }
        #- store_test.go
        package store

        func put() { Put(Disk{}) }
        func TestPut(t *testing.T) { put() }
        func TestCount(t *testing.T) { Count() }
        func TestOther(t *testing.T) { Other() }
        """
    impact(repo, project, ("41", "42"))
    found = [(test["name"], test["confidence"], test["depth"]) for test in repo.json("impact")["tests"]]
    assert found == [("TestCount", "resolved", 2), ("TestPut", "possible", 4)]
    assert [test["name"] for test in repo.json("impact", "--depth=2")["tests"]] == ["TestCount"]


def test_a_decorator_passes_a_change_on_to_what_it_decorates(repo):
    _, tests, _ = impact(
        repo,
        """
        #- shop.py
        def cached(function):
            function.size = 41
            return function

        class Cart:
            @cached
            def total(self): ...
        #- test_shop.py
        from shop import Cart

        def test_total(cart: Cart):
            cart.total()

        def test_new():
            Cart()
        """,
        ("41", "42"),
    )
    assert tests == {"test_total"}


ASSIGNMENTS = """
    #- shop.py
    import os
    LOW, HIGH = 1, 2
    DEBUG = False
    if os.name == 'nt':
        DEBUG = True
        PATHS = {
            'home': 'C:',
        }

    class Cart:
        def __init__(self):
            self.cents = 0
            self.items = []
    #- rules.py
    import shop

    def high():
        return shop.HIGH

    def debug():
        return shop.DEBUG

    def paths():
        return shop.PATHS

    def cents(cart: shop.Cart):
        return cart.cents

    def items(cart: shop.Cart):
        return cart.items
    """


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (("1, 2", "1, 3"), {"high": "HIGH, which was edited"}),
        (("LOW, HIGH", "LOW, TOP"), {"high": "HIGH, which was removed"}),
        (("    DEBUG = True\n", ""), {"debug": "DEBUG, which was edited"}),
        (("C:", "D:"), {"paths": "PATHS, which was edited"}),
        (("'", '"'), {}),
        (("cents = 0", "cents = None"), {"cents": "Cart.cents, which was edited"}),
        (("self.items", "self.lines"), {"items": "Cart.items, which was removed"}),
    ],
)
def test_assignments_that_are_no_symbols_put_their_readers_at_risk(repo, edit, expected):
    readers = [f"rules.py::{name}" for name in ("high", "debug", "paths", "cents", "items")]
    _, _, notes = impact(repo, ASSIGNMENTS, edit, notes=readers)
    assert notes == {f"rules.py::{name}": f"its code reads {why}" for name, why in expected.items()}


def test_a_change_that_is_in_no_definition_and_assigns_nothing_known_is_named(repo):
    impact(repo, '#- config.js\nexport default { port: 41 };\n#- style.js\nrun("a");\n', ("41", "42"), ('"', "'"))
    (warning,) = repo.json("impact")["warnings"]
    assert warning.startswith("config.js has changed outside its definitions. ")
