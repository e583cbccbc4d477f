"""The conventions of Dart's and Flutter's runners."""

from myc.grammars.suites import Conventions

CONVENTIONS = Conventions(
    files=r"/test_driver/",
    titled_tests=r"(?:test|testWidgets|\w+Test)(?:<[^(]*>)?\(",
    titled_groups=r"group\(",
    set_up_blocks=r"(?:setUp|tearDown)(?:All)?\(",
)
