import pytest

from myc.grammars import language_of
from myc.indexer.layouts import is_test

TESTS = """
    shop/tests.py conftest.py tests/helpers.py test_cart.py cart_test.py unit_tests/cart.py
    Shop.Tests/Vat.cs Shop.UnitTests/Deep/Vat.cs Shop.Tests.Integration/Vat.cs Shop/VatTests.cs
    core/src/test/java/Vat.java app/src/androidTest/kotlin/Vat.kt lib/src/commonTest/kotlin/Vat.kt src/it/java/Vat.java
    src/testFixtures/java/Vat.java javatests/shop/Vat.java shop/VatIT.java
    vat_test.go vat_spec.rb spec/vat.rb Tests/Shop/Vat.swift ShopUITests/Vat.swift src/VatTest.php Tests/Vat.php
    vat_test.dart integration_test/app.dart vat_test.exs vat.cy.ts vat.spec.tsx app.e2e-spec.ts e2e/login.ts
    cypress/support/login.js src/__tests__/vat.js base/vat_unittest.cc format-test.cc tst_vat.cpp src/shop/tests.rs
"""
OTHERS = """
    latest/cart.py contest.py contests/rules.py attestation.go testimony.py protest_march.py tensor_spec.py
    Contest.php Latest.java Contests/Vote.cs Protests/March.swift src/main/java/shop/spec/Key.java
    src/main/java/shop/LoadTest.java src/commonMain/kotlin/test/Kit.kt fastest.cc latest.rs inspect.ts fancy.ts
    test_data_loader/load.py
"""


@pytest.mark.parametrize(("paths", "expected"), [(TESTS, True), (OTHERS, False)])
def test_each_ecosystem_s_layout(paths, expected):
    assert [path for path in paths.split() if is_test(path, language_of(path)) != expected] == []
