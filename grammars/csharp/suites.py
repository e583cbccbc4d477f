"""The conventions of xUnit, NUnit and MSTest."""

from myc.grammars.suites import Conventions

_ATTRIBUTE = r"[\[,]\s*(?:\w+\.)*(?:{})(?:Attribute)?\s*[\](,]"

CONVENTIONS = Conventions(
    files=r"(?:\.Test|Tests|\.Specs)(?:\.\w+)*/|[a-z\d]Tests?\.cs$",
    test_marks=_ATTRIBUTE.format(r"\w*Fact|\w*Theory|Test|TestCase|TestCaseSource|(?:Data)?TestMethod"),
    set_up_names=r"InitializeAsync|Dispose(?:Async)?",
    set_up_marks=_ATTRIBUTE.format(r"(?:OneTime)?(?:SetUp|TearDown)|(?:Test|Class)(?:Initialize|Cleanup)"),
    constructs_classes=True,
    titled_tests="",
    titled_groups="",
)
