"""What well-known libraries do with the functions and the names that they are given."""

# `wrapper(function)` gives something that runs the function.
WRAPPERS = frozenset(
    {
        *("partial", "partialmethod", "cache", "lru_cache", "singledispatch", "update_wrapper"),
        *("staticmethod", "classmethod", "contextmanager", "asynccontextmanager"),
        *("sync_to_async", "async_to_sync", "database_sync_to_async"),
        *("lazy", "login_required", "csrf_exempt", "never_cache", "atomic"),
        *("jit", "njit", "vmap", "grad", "vectorize"),
    }
)
# So does `factory(...)(function)`.
WRAPPER_FACTORIES = frozenset({"wraps", "lru_cache", "retry", "cache_page", "permission_required", "deprecated"})
# `task.delay()` and the like, of Celery, RQ, Dramatiq, Huey, Procrastinate, Django and Ray.
QUEUEING_METHODS = ("delay", "delay_on_commit", "apply_async", "apply_async_on_commit", "remote")
# These queue a function too, but a class with such a method is no task.
COMMON_QUEUEING_METHODS = (
    *("apply", "s", "si", "signature", "subtask", "send", "send_with_options", "message", "schedule"),
    *("enqueue", "aenqueue", "defer", "defer_async"),
)
# Django, Flask and Channels: `View.as_view()` gives a function that makes a `View`.
MAKE_THEIR_CLASS = ("as_view", "as_asgi")
# `getattr(owner, "name")` and `monkeypatch.setattr(owner, "name", ...)`.
TAKE_OWNER_AND_NAME = ("getattr", "setattr")
# So do `patch.object` and `mocker.spy`.
PATCHING_METHODS = ("object", "spy")
# `methodcaller("name")`.
TAKE_A_NAME = ("methodcaller",)
# Django names a model as `app.Model`, which lives in this module of the app.
MODELS_MODULE = "models"
# In Django's admin, REST framework and django-filter, the strings that a class gives these settings may name its
# methods. They are looked for only in files with a class whose base has one of these words in its name.
BASES_THAT_NAME_METHODS = ("Admin", "Serializer", "FilterSet")
NAME_OWN_METHODS = ("list_display", "readonly_fields", "actions", "method", "method_name")
# REST framework: `total = SerializerMethodField()` runs `get_total`, unless it is given another name.
METHOD_FIELD = "SerializerMethodField"
METHOD_FIELD_PREFIX = "get_"
