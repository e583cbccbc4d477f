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
# `task.delay()` and the like, of Celery, RQ, Dramatiq, Huey, Django and Ray.
QUEUEING_METHODS = (
    *("delay", "delay_on_commit", "apply_async", "apply_async_on_commit", "apply", "s", "si", "signature", "subtask"),
    *("send", "send_with_options", "message", "schedule", "enqueue", "aenqueue", "defer", "defer_async", "remote"),
)
# `getattr(owner, "name")`, `monkeypatch.setattr(owner, "name", ...)` and `patch.object(owner, "name")`.
TAKE_OWNER_AND_NAME = ("getattr", "setattr", "object", "spy")
# `methodcaller("name")`.
TAKE_A_NAME = ("methodcaller",)
# Django names a model as `app.Model`, which lives in this module of the app.
MODELS_MODULE = "models"
