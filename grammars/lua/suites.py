"""The conventions of Busted and LuaUnit."""

from myc.grammars.suites import Conventions

CONVENTIONS = Conventions(
    files=r"_spec\.lua$",
    test_names=r"[Tt]est\w+",
    set_up_names=r"setUp|tearDown",
    set_up_blocks=r"(?:before_each|after_each|setup|teardown)\(",
)
