"""Cargo's conventions. A test may stand in any file, and its attribute is what makes it one."""

from myc.grammars.suites import Conventions

CONVENTIONS = Conventions(
    files=r"/tests?\.rs$",
    test_marks=r"#\[(?:\w+::)*(?:test|rstest|test_case|quickcheck|proptest|wasm_bindgen_test|bench)\b",
    # Neither `not(test)` nor `any(test, unix)` is for tests alone.
    suite_marks=r"#\[cfg\((?:test\)|all\((?:[^()]|\([^()]*\))*?(?<![\w\"-])test\s*[,)])",
    titled_tests="",
    titled_groups="",
)
