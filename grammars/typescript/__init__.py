from myc.grammars.javascript import LANGUAGE as JAVASCRIPT

LANGUAGE = JAVASCRIPT._replace(
    name="typescript", extensions=(".ts", ".mts", ".cts"), queries=("javascript/common", "typescript")
)
