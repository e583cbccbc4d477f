"""The conventions of shUnit2 and Bats."""

from myc.grammars.suites import Conventions

CONVENTIONS = Conventions(
    files=r"\.bats$",
    test_names=r"test\w+",
    set_up_names=r"(?:oneTimeS|s)etUp|(?:oneTimeT|t)earDown|setup|teardown",
    titled_tests=r"@test ",
)
