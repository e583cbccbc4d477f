"""Hold the parts together, so that the evaluator loads them only for a language that needs them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.indexer.resolution.linked.choosing import Choosing
from myc.indexer.resolution.linked.constness import Constness
from myc.indexer.resolution.linked.conversions import Conversions
from myc.indexer.resolution.linked.declared import Declared
from myc.indexer.resolution.linked.headings import Headings
from myc.indexer.resolution.linked.includes import Includes
from myc.indexer.resolution.linked.lookup import Lookup
from myc.indexer.resolution.linked.namespaces import Namespaces
from myc.indexer.resolution.linked.operators import Operators
from myc.indexer.resolution.linked.rivals import Rivals
from myc.indexer.resolution.linked.specializations import Specializations
from myc.indexer.resolution.linked.variants import Variants
from myc.indexer.resolution.linked.visibility import Visibility

if TYPE_CHECKING:
    from myc.indexer.resolution.evaluator import Evaluator


class Linked:
    def __init__(self, evaluator: Evaluator) -> None:
        self.includes = Includes(evaluator.project)
        self.namespaces = Namespaces(evaluator)
        self.headings = Headings(evaluator)
        self.visibility = Visibility(evaluator)
        self.lookup = Lookup(evaluator)
        self.specializations = Specializations(evaluator)
        self.conversions = Conversions(evaluator)
        self.choosing = Choosing(evaluator)
        self.rivals = Rivals(evaluator)
        self.constness = Constness(evaluator)
        self.operators = Operators(evaluator)
        self.variants = Variants(evaluator)
        self.declared = Declared(evaluator)
