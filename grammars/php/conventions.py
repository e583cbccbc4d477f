"""Where PHP and its common frameworks take the name of a function or a method as a string."""

# Functions that take a callback, with its position. -1 is the last argument.
CALLBACK_AT = {
    **dict.fromkeys(
        (
            *("array_map", "call_user_func", "call_user_func_array", "forward_static_call", "fromCallable"),
            *("register_shutdown_function", "register_tick_function", "set_error_handler", "set_exception_handler"),
            *("spl_autoload_register", "ob_start", "header_register_callback"),
        ),
        0,
    ),
    **dict.fromkeys(
        (
            *("array_filter", "array_reduce", "array_walk", "array_walk_recursive", "usort", "uasort", "uksort"),
            *("array_find", "array_find_key", "array_any", "array_all", "preg_replace_callback", "iterator_apply"),
            "pcntl_signal",
        ),
        1,
    ),
    **dict.fromkeys(("array_udiff", "array_uintersect", "array_diff_ukey", "array_intersect_ukey"), -1),
    # WordPress.
    **dict.fromkeys(("add_action", "add_filter", "remove_action", "remove_filter", "add_shortcode", "add_feed"), 1),
    **dict.fromkeys(("register_activation_hook", "register_deactivation_hook", "register_uninstall_hook"), 1),
    **dict.fromkeys(("add_meta_box", "add_settings_section", "add_settings_field", "wp_add_dashboard_widget"), 2),
    **dict.fromkeys(("add_menu_page", "add_options_page", "add_management_page", "add_theme_page"), 4),
    "add_submenu_page": 5,
}
# `method_exists($object, 'name')`, and PHPUnit's attributes that name a class and its method.
TAKE_OWNER_AND_NAME = ("method_exists", "DataProviderExternal", "DependsExternal")
# The value of an array's key that ends like this is a callback.
CALLBACK_KEY_ENDINGS = ("callback", "_cb")

# PHPUnit's attributes and tags that name a method of the test's class.
OWN_METHOD_ATTRIBUTES = frozenset({"DataProvider", "Depends", "DependsUsingDeepClone", "DependsUsingShallowClone"})
METHOD_TAGS = ("dataProvider", "depends")
# Methods whose strings name other methods of their class, as in Symfony's subscribers.
LISTS_OWN_METHODS = frozenset({"getSubscribedEvents"})

# Laravel.
CONTROLLERS = "App\\Http\\Controllers\\"
ROUTES = frozenset({"get", "post", "put", "patch", "delete", "options", "any", "match", "fallback"})
RESOURCE_ACTIONS = {
    "resource": ("index", "create", "store", "show", "edit", "update", "destroy"),
    "apiResource": ("index", "store", "show", "update", "destroy"),
    "singleton": ("show", "edit", "update"),
}
# A job's static methods, and the functions that take a job, which run its `handle`.
DISPATCHERS = frozenset({"dispatch", "dispatchSync", "dispatchIf", "dispatchUnless", "dispatch_sync"})
JOB_METHOD = "handle"
