"""The conventions of XCTest, Swift Testing and Quick."""

from myc.grammars.suites import Conventions

CONVENTIONS = Conventions(
    files=r"Tests/|[a-z\d]Tests?\.\w+$",
    test_names=r"test\w*",
    test_marks=r"@Test\b",
    set_up_names=r"(?:setUp|tearDown)(?:WithError)?|init|deinit",
    constructs_classes=True,
    set_up_blocks=r"(?:before|after)Each\s*\{",
)
