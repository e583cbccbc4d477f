"""Where common crates take the name of a function, which the code that they generate then calls."""

# Macros whose arguments are functions: of Rocket, Tauri, Criterion and PyO3.
MACROS_OF_FUNCTIONS = frozenset(
    {
        *("routes", "catchers", "generate_handler", "collect_commands", "criterion_group", "benchmark_group"),
        *("wrap_pyfunction", "wrap_pymodule"),
    }
)
# The options of an attribute that name a function, in a string or bare: of serde, clap, validator and others.
FUNCTION_OPTIONS = frozenset(
    {
        *("default", "serialize_with", "deserialize_with", "skip_serializing_if", "getter", "schema_with"),
        *("value_parser", "function", "custom", "parse_with", "write_with", "format_with", "validate"),
    }
)
# serde's `with = "module"` names a module that has these.
MODULE_OPTION = "with"
MODULE_FUNCTIONS = ("serialize", "deserialize")
# rstest gives each parameter of such a function the result of the fixture that has its name.
TAKE_FIXTURES = ("rstest", "fixture")
