"""Which tests a change reaches. In each project, every `41` becomes `42`, and each test's name says what to expect."""

from support.repository import split_fixture


def reached(repo, project):
    repo.write_files(project)
    repo.commit()
    for path, text in split_fixture(project).items():
        repo.write(path, text.replace("41", "42").encode())
    return {test["name"]: test for test in repo.json("impact")["tests"]}


def test_pytest_fixtures(repo):
    tests = reached(
        repo,
        """
        #- store.py
        def open_store():
            return 41
        #- conftest.py
        import pytest
        from store import open_store
        pytest_plugins = ["plugins.carts"]

        @pytest.fixture(name="shop")
        def _shop():
            return open_store()

        @pytest.fixture
        def till(shop): ...

        @pytest.fixture
        def unused():
            return open_store()
        #- plugins/carts.py
        from pytest import fixture

        @fixture
        def cart(till): ...
        #- installed.py
        import pytest

        @pytest.fixture
        def plugged():
            return 41
        #- tests/test_shop.py
        import pytest

        def test_by_name(shop): ...
        def test_by_chain(cart: object): ...
        def test_by_plugin(plugged): ...
        def test_not_with_a_default(shop=None): ...
        def test_not_without(tmp_path): ...
        def test_by_request(request):
            request.getfixturevalue("shop")

        @pytest.mark.parametrize("shop, n", [(1, 2)])
        def test_not_when_given(shop, n): ...

        @pytest.mark.usefixtures("till")
        class TestMarked:
            def test_by_mark(self): ...

        class Base:
            @pytest.fixture(autouse=True)
            def prepared(self, shop): ...

        class TestHeir(Base):
            def test_by_base(self): ...
        #- tests/faked/conftest.py
        import pytest

        @pytest.fixture
        def shop(): ...
        #- tests/faked/test_faked.py
        def test_not_when_overridden(till): ...
        #- tests/test_wrapped.py
        import pytest

        @pytest.fixture
        def shop(shop): ...

        def test_by_wrapper(shop): ...
        #- tests/auto/conftest.py
        import pytest

        @pytest.fixture(autouse=True)
        def always(shop): ...
        #- tests/auto/test_auto.py
        def test_by_autouse(): ...
        """,
    )
    assert {name.rpartition("test_by_")[2] for name in tests} == {
        *("name", "chain", "plugin", "request", "mark", "base", "wrapper", "autouse")
    }
    assert [(tests[name]["depth"], tests[name]["through"]) for name in ("test_by_name", "test_by_chain")] == [
        (2, "_shop"),
        (4, "_shop"),
    ]
    assert [name for name, test in tests.items() if test["confidence"] == "possible"] == ["test_by_plugin"]


def test_set_ups_serve_their_own_tests(repo):
    tests = reached(
        repo,
        """
        #- shop/vat.py
        def vat():
            return 41
        #- shop/tests.py
        from shop.vat import vat

        class Vat:
            def setUp(self):
                vat()
            def test_yes(self): ...
            def helper(self): ...

        class Other:
            def test_no(self): ...
        #- vat.ts
        export const vat = () => 41
        #- vat.cy.ts
        import { vat } from './vat'
        describe('with', () => {
          beforeEach(() => {
            vat()
          })
          it('yes', () => {})
          describe('deeper', () => {
            it.each([1, 2])('yes in a table', () => {})
            it(
              'yes on its own line',
              () => {},
            )
          })
        })
        it('no', () => {})
        #- Shop/Vat.cs
        namespace Shop;
        public static class Vat { public static int Of() { return 41; } }
        #- Shop.Tests/VatFacts.cs
        namespace Shop.Tests;
        public class VatFacts {
          public VatFacts() { Vat.Of(); }
          [Fact]
          public void Yes() { }
          private void No() { }
        }
        #- src/main/java/Rate.java
        class Rate { static int of() { return 41; } }
        #- src/integrationTest/java/Rates.java
        class Rates {
          @BeforeEach
          void prepare() { Rate.of(); }
          @Test
          void yes() { }
          void no() { }
        }
        #- lib/levy.rb
        module Levy
          def self.of
            41
          end
        end
        #- lib/levy_spec.rb
        RSpec.describe Levy do
          context "with" do
            let(:levy) { Levy.of }
            it "yes in Ruby" do
            end
          end
          it "no" do
          end
        end
        #- go.mod
        module shop
        #- toll/toll.go
        package toll
        func Of() int { return 41 }
        #- toll/main_test.go
        package toll
        func TestMain(m *testing.M) { Of() }
        #- toll/toll_test.go
        package toll
        func TestYes(t *testing.T) {}
        func no() {}
        #- src/BloodTest.php
        <?php
        function level() { return 41; }
        class BloodTest { function run() { return level(); } }
        """,
    )
    assert set(tests) == {
        *("Vat.test_yes", "yes", "yes in a table", "yes on its own line"),
        *("VatFacts.Yes", "Rates.yes", "yes in Ruby", "TestYes"),
    }
    assert (tests["yes"]["through"], tests["Rates.yes"]["through"]) == ("beforeEach", "Rates.prepare")


def test_tests_beside_the_code(repo):
    tests = reached(
        repo,
        """
        #- Cargo.toml
        [package]
        name = "gauge"
        #- src/lib.rs
        pub fn clamp() -> i32 { 41 }
        pub fn no() -> i32 { clamp() }

        /// Not a `#[test]`.
        #[cfg(not(test))]
        pub fn neither() -> i32 { clamp() }

        #[tokio::test]
        async fn loose() { clamp(); }

        #[cfg(all(unix, test))]
        mod checks {
            use super::*;

            fn helper() -> i32 { clamp() }

            #[test]
            #[should_panic]
            fn by_helper() { assert_eq!(helper(), 1); }

            #[test]
            fn edited() { assert!(41 > 0); }

            #[test]
            fn apart() {}
        }
        """,
    )
    assert {name: test["depth"] for name, test in tests.items()} == {
        "checks.edited": 0,
        "loose": 1,
        "checks.by_helper": 2,
    }


def test_a_function_that_no_known_runner_takes_is_only_a_possible_test(repo):
    tests = reached(
        repo,
        """
        #- vat.py
        def vat():
            return 41
        #- tests/site/views.py
        from vat import vat

        def page():
            return vat()
        #- vat.c
        int vat(void) { return 41; }
        #- tests/smoke.c
        int vat(void);
        int main(void) { return vat(); }
        """,
    )
    assert {name: test["confidence"] for name, test in tests.items()} == {"page": "possible", "main": "resolved"}


def test_each_ecosystem_s_runner(repo):
    tests = reached(
        repo,
        """
        #- cpp/vat.cc
        int Vat() { return 41; }
        #- cpp/vat_test.cc
        int Vat();
        TEST(Google, Yes) {
          EXPECT_EQ(Vat(), 1);
        }
        TEST(Google, No) {}
        TEST_CASE("Catch2", "[vat]") {
          REQUIRE(Vat() == 1);
        }
        #- kotlin/src/main/Vat.kt
        fun vat() = 41
        #- kotlin/src/jvmTest/Checks.kt
        class Checks {
            @Test
            fun `Kotlin yes`() { vat() }
            @Test
            fun no() {}
        }
        #- php/vat.php
        <?php
        function vat() { return 41; }
        #- php/VatTest.php
        <?php
        class VatTest {
            /** @test */
            public function tagged() { vat(); }
            #[Test]
            public function marked() { vat(); }
            public function testNo() {}
        }
        #- Sources/Shop/Vat.swift
        func vat() -> Int { 41 }
        #- ShopTests/Checks.swift
        @Test func swift() { _ = vat() }
        #- dart/lib/vat.dart
        int vat() => 41;
        #- dart/test/vat_test.dart
        import '../lib/vat.dart';
        void main() {
          test('Dart', () {
            vat();
          });
          test('no', () {});
        }
        #- lib/vat.ex
        defmodule Vat do
          def of, do: 41
        end
        #- test/vat_test.exs
        defmodule VatTest do
          test "Elixir" do
            assert Vat.of() == 1
          end
          test "no" do
          end
        end
        #- scala/Levy.scala
        object Levy { def of(): Int = 41 }
        #- scala/LevySuite.scala
        class LevySuite extends FunSuite {
          test("Scala") {
            Levy.of()
          }
          test("no") {}
        }
        #- vat.lua
        function vat() return 41 end
        #- vat_spec.lua
        it("Lua", function()
          vat()
        end)
        #- vat.zig
        fn vat() u8 { return 41; }
        test "Zig" {
            _ = vat();
        }
        test "no" {}
        """,
    )
    assert {name.replace("`", "") for name in tests} == {
        *("Google.Yes_Test", "Catch2", "Checks.Kotlin yes", "VatTest.tagged", "VatTest.marked", "swift"),
        *("Dart", "Elixir", "Scala", "Lua", "Zig"),
    }
