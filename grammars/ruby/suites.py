"""The conventions of RSpec, Minitest and Rails."""

from myc.grammars.suites import Conventions

CONVENTIONS = Conventions(
    files=r"_spec\.rb$",
    test_names=r"test_.*",
    set_up_names=r"setup|teardown|before_setup|after_teardown",
    titled_tests=r"(?:f?it|test|specify|example|scenario|should)[( ]",
    titled_groups=r"(?:RSpec\.)?(?:describe|context|feature|shared_examples(?:_for)?)[( ]",
    untitled_tests=r"(?:it|specify)\s*(?:\{|do\b)",
    set_up_blocks=r"(?:before|after|around|setup|teardown|background|let!?|subject!?)\s*(?:[({]|do\b|:\w)",
)
