"""The conventions of PHPUnit, Pest and Codeception."""

from myc.grammars.suites import Conventions

CONVENTIONS = Conventions(
    files=r"[a-z\d](?:Test|TestCase|Cest)\.php$",
    test_names=r"test\w*",
    test_marks=r"#\[[\w\\]*\bTest\]|\*\s*@test\b",
    set_up_names=r"setUp(?:BeforeClass)?|tearDown(?:AfterClass)?|_before|_after",
    set_up_marks=r"#\[[\w\\]*\b(?:Before|After)(?:Class)?\]|\*\s*@(?:before|after)(?:Class)?\s",
    set_up_blocks=r"(?:before|after)(?:Each|All)\(",
)
