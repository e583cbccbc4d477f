"""The conventions of JUnit and TestNG, and the source sets of Maven, Gradle and Bazel."""

from myc.grammars.suites import Conventions

CONVENTIONS = Conventions(
    files=r"/src/(?:\w+Tests?|test[A-Z]\w*|it|integration)/|/javatests/|[a-z\d](?:Tests?|TestCase|IT)\.\w+$",
    production=r"/src/(?:main|\w+Main)/(?!.*/src/)",
    test_names=r"test[A-Z_\d]\w*",
    test_marks=r"@(?:\w+\.)*(?:Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate|Theory)\b",
    set_up_names=r"setUp|tearDown",
    set_up_marks=r"@(?:\w+\.)*(?:Before|After)(?:Each|All|Class|Method|Test|Suite)?\b(?!\(\s*\")",
    constructs_classes=True,
    titled_tests="",
    titled_groups="",
)
