"""The conventions of pytest, unittest and Django."""

from myc.grammars.suites import Conventions, Declarations, Fixtures


def _read(path: str, text: str) -> Declarations:
    # Any command may ask whether a path is a test's, and few need the parser.
    from myc.grammars.python.fixtures import declarations

    return declarations(path, text)


CONVENTIONS = Conventions(
    files=r"/(?:tests(?:_\w+)?|\w+_tests|test(?:[A-Z]\w*)?|conftest)\.py$",
    test_names=r"test\w*",
    set_up_names=r"(?:setUp|tearDown|asyncSetUp|asyncTearDown)(?:Class|Module|TestData)?"
    r"|(?:setup|teardown)(?:_method|_class|_module|_function)?",
    constructs_classes=True,
    titled_tests="",
    titled_groups="",
    fixtures=Fixtures(r"@(?:\w+\.)*(?:yield_)?fixture\b", "conftest.py", _read),
)
