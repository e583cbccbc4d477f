"""Java's layouts and annotations, and the titles of ScalaTest, MUnit and uTest."""

from myc.grammars.java.suites import CONVENTIONS as JAVA

CONVENTIONS = JAVA._replace(
    files=rf"{JAVA.files}|[a-z\d](?:Spec|Suite)\.scala$",
    set_up_names=r"(?:before|after)(?:Each|All)",
    # In `"A cart" should "add up" in {`, the last text is the title.
    titled_tests=r'(?:it|test|property)\(|(?:it|"[^"]*") (?:should|must|can) |(?="[^"]*" in\b)',
    titled_groups=r"describe\(",
    set_up_blocks=r"(?:before|after)\s*\{",
)
