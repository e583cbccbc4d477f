"""What well-known libraries do with the functions and the names that they are given."""

# Each gives a function that runs its first argument. `common/definitions.scm` has the same names.
WRAPPERS = frozenset(
    """
    action autobind cache debounce deprecate flow forwardRef memo memoize memoizeOne observer once throttle
    useCallback useDebounceFn useDebouncedCallback useEffectEvent useEvent useEventCallback useMemoizedFn
    useThrottleFn useThrottledCallback
    """.split()  # noqa: SIM905
)
# These render or call their first argument as it is, so a call of their result is surely a call of it.
TRANSPARENT_WRAPPERS = ("forwardRef", "memo", "useCallback")
# Other functions whose result runs one of their arguments.
OTHER_WRAPPERS = ("styled", "promisify", "callbackify", "partial", "curry", "createSelector")
# Pinia: calling what `defineStore(id, setUp)` gives has the result of `setUp`.
STORE_FACTORIES = ("defineStore",)
# zustand, Redux and others: `useStore((state) => state.part)` gives that part.
SELECTING_HOOK = r"use[A-Z]\w*"
# Vuex: `dispatch("cart/add")` runs the method `add` of a store, and `mapActions(["add"])` makes a method that does.
RUN_BY_NAME = ("dispatch", "commit")
MAP_BY_NAME = ("mapActions", "mapMutations", "mapGetters")
# Jest, Vitest, Sinon and Node's test runner: `spyOn(object, "name")`.
SPIES = ("spyOn", "spy", "stub", "method")
