from functools import partial

from myc.grammars.c import LANGUAGE as C
from myc.grammars.language import late

# A `.h` file may be either language, and this grammar reads nearly all of C.
LANGUAGE = C._replace(
    name="cpp",
    extensions=(".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".hxx"),
    queries=("c/common", "cpp"),
    disguise=partial(late("c.containment.contained"), "cpp"),
)
