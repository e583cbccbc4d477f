"""Java's conventions, which kotlin.test shares, and Kotest's titles."""

from myc.grammars.java.suites import CONVENTIONS as JAVA

CONVENTIONS = JAVA._replace(
    titled_tests=r"(?:it|test|should|[Tt]hen|expect|scenario)\(",
    titled_groups=r"(?:describe|context|[Gg]iven|When|feature)\(",
    set_up_blocks=r"(?:before|after)(?:Each|Test|Spec|Any)\s*\{",
)
