"""Where Ruby, Rails and their common libraries take the name of a method as a symbol or a string."""

# Macros whose arguments name methods of the class that they are written in.
OWN_METHOD_MACROS = frozenset(
    {
        *("validate", "validates", "validates_each", "helper_method", "layout", "set_callback", "skip_callback"),
        *("memoize", "handle_asynchronously", "setup", "teardown"),
    }
)
OWN_METHOD_PREFIXES = (
    *("before_", "after_", "around_", "validates_"),
    *("skip_before_", "skip_after_", "skip_around_", "prepend_before_", "prepend_after_", "prepend_around_"),
    *("append_before_", "append_after_", "append_around_"),
)
# Options that do the same, in any macro.
OWN_METHOD_OPTIONS = frozenset(
    {
        *("if", "unless", "with", "reject_if", "guard", "guards", "before", "after", "success", "message"),
        *("before_add", "after_add", "before_remove", "after_remove"),
    }
)

# Methods whose first argument names a method of their receiver.
SENDERS = frozenset(
    {
        "send",
        "__send__",
        "public_send",
        "respond_to?",
        "try",
        "try!",
        "method",
        "public_method",
        "instance_method",
        "enum_for",
        "to_enum",
    }
)
# Methods whose last argument names a method of each item.
FOLDS = frozenset({"inject", "reduce"})

# Class methods that run a method of an instance, now or later.
RUNS = dict.fromkeys(
    ("perform_later", "perform_now", "perform_async", "perform_in", "perform_at", "perform_inline", "perform_bulk"),
    "perform",
)
# What may stand between the class and one of those: `Job.set(wait: 5).perform_later`.
RUN_OPTIONS = frozenset({"set"})

# Active Record's macros that give one record, and the options under which its class is not in the name.
SINGLE_ASSOCIATIONS = ("belongs_to", "has_one")
OPEN_ASSOCIATIONS = frozenset({"polymorphic", "through"})

ROUTES = frozenset({"get", "post", "put", "patch", "delete", "match", "root"})
RESOURCE_ACTIONS = {
    "resources": ("index", "show", "new", "create", "edit", "update", "destroy"),
    "resource": ("show", "new", "create", "edit", "update", "destroy"),
}
