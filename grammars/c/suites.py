"""The conventions of GoogleTest, Catch2, doctest and Unity."""

from myc.grammars.suites import Conventions

CONVENTIONS = Conventions(
    files=r"[_-](?:unit|browser|perf)?tests?\.\w+$|[a-z\d]Tests?\.\w+$|/(?:tst_\w+|tests?)\.\w+$",
    # `TEST(Cart, Adds)` defines `Cart.Adds_Test`.
    test_names=r"\w+_Test|test_\w+",
    set_up_names=r"(?:SetUp|TearDown)(?:TestSuite|TestCase)?|setUp|tearDown",
    constructs_classes=True,
    titled_tests=r"(?:TEST_CASE|SCENARIO|TEMPLATE_TEST_CASE)\s*\(|TEST_CASE_(?:METHOD|FIXTURE)\(\w+,",
    titled_groups="",
)
