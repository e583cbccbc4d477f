"""A test is a block, which may stand in any file."""

from myc.grammars.suites import Conventions

CONVENTIONS = Conventions(
    titled_tests=r"test ", titled_groups="", untitled_tests=r"test\s*(?:\w+\s*)?\{", titles_count_anywhere=True
)
