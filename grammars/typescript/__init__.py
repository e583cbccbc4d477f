from myc.grammars.javascript import LANGUAGE as JAVASCRIPT
from myc.grammars.language import late

LANGUAGE = JAVASCRIPT._replace(
    name="typescript",
    extensions=(".ts", ".mts", ".cts"),
    queries=("javascript/common", "typescript"),
    disguise=late("javascript.disguise.typescript"),
)
