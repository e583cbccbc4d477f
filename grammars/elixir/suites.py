"""ExUnit's conventions."""

from myc.grammars.suites import Conventions

CONVENTIONS = Conventions(titled_tests=r"(?:test|property)[( ]", set_up_blocks=r"setup(?:_all)?\b")
