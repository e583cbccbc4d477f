"""No expression and no import is read in these languages."""

from myc.grammars.rules import Packages, Rules

RULES = Rules(values={}, types={}, links=lambda node, read: (), modules=Packages)
