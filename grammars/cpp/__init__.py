from myc.grammars.c import LANGUAGE as C

# A `.h` file may be either language, and this grammar reads nearly all of C.
LANGUAGE = C._replace(
    name="cpp", extensions=(".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".hxx"), queries=("c/common", "cpp")
)
