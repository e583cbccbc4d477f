from myc.grammars.javascript import LANGUAGE as JAVASCRIPT

LANGUAGE = JAVASCRIPT._replace(
    name="tsx", extensions=(".tsx",), queries=("javascript/common", "javascript/jsx", "typescript")
)
