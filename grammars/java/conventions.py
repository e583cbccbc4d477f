"""Where common frameworks take the name of a method as a string."""

# JUnit's annotations, which name a method of their class, or of another as `a.B#name`.
NAMING_ANNOTATIONS = frozenset({"MethodSource", "EnabledIf", "DisabledIf"})
# The elements of any annotation that do the same: of TestNG, Resilience4j and Hystrix.
OWN_METHOD_ELEMENTS = frozenset({"dependsOnMethods", "dataProvider", "fallbackMethod"})
# Spring's elements and reflection's methods, which may name a method of any class.
TAKE_A_NAME = frozenset({"initMethod", "destroyMethod", "getMethod", "getDeclaredMethod"})
