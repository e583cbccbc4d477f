from myc.grammars.javascript import LANGUAGE as JAVASCRIPT
from myc.grammars.language import late

LANGUAGE = JAVASCRIPT._replace(
    name="tsx",
    extensions=(".tsx",),
    queries=("javascript/common", "javascript/jsx", "typescript"),
    disguise=late("javascript.disguise.tsx"),
)
