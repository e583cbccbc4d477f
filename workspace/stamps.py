"""Notice that myc's own code has changed, so that nothing derived by the old code is trusted."""

import os

_NOT_CODE = ("__pycache__", "sample")


def code_stamp(*paths: str) -> int:
    """A number that changes with any of these files, or any file in these folders."""
    about = []
    pending = list(paths)
    while pending:
        path = pending.pop()
        if "." not in os.path.basename(path) and os.path.isdir(path):
            pending += [f"{path}/{name}" for name in sorted(os.listdir(path)) if name not in _NOT_CODE]
        else:
            stat = os.stat(path)
            about.append((stat.st_size, stat.st_mtime_ns))
    return hash(tuple(about))
