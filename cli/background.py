"""Start slow work in a process of its own, so that no answer waits for it."""

from __future__ import annotations

from myc.memory.service.request import Request


def embed_the_rest(request: Request, *, code: bool = False) -> None:
    """MYC_BACKGROUND=0 turns this off. Each query then still embeds a few, so the queue drains all the same."""
    if request.environment.variables.get("MYC_BACKGROUND") == "0":
        return
    import subprocess
    import sys

    command = [sys.executable, "-P", "-m", "myc.cli", "-C", request.workspace.root, "models", "embed", "--idle"]
    silent = subprocess.DEVNULL
    subprocess.Popen(
        [*command, "--code"] if code else command, stdin=silent, stdout=silent, stderr=silent, start_new_session=True
    )
