"""What well-known libraries do with the functions and the names that they are given."""

# Each gives a function that runs its first argument.
WRAPPERS = frozenset(
    {
        *("forwardRef", "memo", "cache", "observer", "action", "flow", "autobind", "deprecate"),
        *("debounce", "throttle", "once", "memoize", "memoizeOne"),
        *("useCallback", "useEffectEvent", "useEvent", "useEventCallback", "useMemoizedFn"),
        *("useDebounceFn", "useDebouncedCallback", "useThrottleFn", "useThrottledCallback"),
    }
)
# These render or call their first argument as it is, so a call of their result is surely a call of it.
TRANSPARENT_WRAPPERS = ("forwardRef", "memo", "useCallback")
# Other functions whose result runs one of their arguments.
OTHER_WRAPPERS = (
    *("styled", "promisify", "callbackify", "partial", "curry", "createSelector", "createAsyncThunk"),
    *("asyncHandler", "catchAsync"),
)
# tRPC and oRPC: `list: procedure.query(() => ...)` defines the endpoint `list`.
ENDPOINT_METHODS = ("query", "mutation", "subscription", "handler")
# These run their callbacks and do not keep them, so their result wraps nothing.
RUN_AT_ONCE = frozenset(
    {
        *("map", "flatMap", "filter", "find", "findIndex", "findLast", "reduce", "sort", "toSorted", "some", "every"),
        *("from", "replace", "replaceAll", "then", "catch", "finally", "setTimeout", "setInterval"),
    }
)
# Pinia: calling what `defineStore(id, setUp)` gives has the result of `setUp`.
STORE_FACTORIES = ("defineStore",)
# Vue, Pinia and Vuex: the functions under these keys are read as properties.
GETTER_GROUPS = ("computed", "getters")
# zustand, Redux and others: `useStore((state) => state.part)` gives that part.
SELECTING_HOOK = r"use[A-Z]\w*"
# Playwright and Vitest: the runners whose `extend({...})` gives one with those fixtures.
EXTENDED_RUNNER = r"it|test|base|\w+Test|test[A-Z]\w*"
# Vuex: `dispatch("cart/add")` runs the method `add` of a store, and `mapActions(["add"])` makes a method that does.
RUN_BY_NAME = ("dispatch", "commit")
MAP_BY_NAME = ("mapActions", "mapMutations", "mapGetters")
# Jest, Vitest, Sinon and Node's test runner: `spyOn(object, "name")`.
SPIES = ("spyOn", "spy", "stub", "method")

# The files that may set a bundler's `alias`, such as `vite.config.ts` and `webpack.prod.js`.
BUNDLER_CONFIG = (
    r"(?:(?:astro|babel|craco|electron\.vite|next|nuxt|rollup|rsbuild|rspack|svelte|vite|vitest|vue)\.config"
    r"|webpack(?:\.[\w-]+)*)\.[cm]?[jt]s"
)
# The aliases that a framework sets by itself, by the name of its file of settings. Each leads to one of its folders.
BUILT_IN_ALIASES: dict[str, dict[str, tuple[str, ...]]] = {
    "svelte.config": {"$lib": ("src/lib",)},
    "nuxt.config": {"~": ("app", "."), "@": ("app", "."), "~~": (".",), "@@": (".",), "#shared": ("shared",)},
    "vue.config": {"@": ("src",)},
}
