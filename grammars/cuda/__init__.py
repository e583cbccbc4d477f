from myc.grammars.cpp import LANGUAGE as CPP
from myc.grammars.language import late

# The pack's own grammar for CUDA descends from an older one for C++, which the queries do not fit.
LANGUAGE = CPP._replace(
    name="cuda",
    grammar="cpp",
    extensions=(".cu", ".cuh"),
    preprocess=late("cuda.disguise.preprocess"),
    disguise=late("cuda.disguise.disguise"),
)
