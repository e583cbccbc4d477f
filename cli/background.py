"""Start slow work in a process of its own, so that no answer waits for it."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from myc.memory.checkout import Checkout


def embed_the_rest(checkout: Checkout) -> None:
    """MYC_BACKGROUND=0 turns this off. Each query then still embeds a few, so the queue drains all the same."""
    if not checkout.unembedded or os.environ.get("MYC_BACKGROUND") == "0":
        return
    import subprocess
    import sys

    code = ["--code"] if "definition" in checkout.unembedded else []
    command = [sys.executable, "-P", "-m", "myc.cli", "-C", checkout.workspace.root, "models", "embed", "--idle", *code]
    silent = subprocess.DEVNULL
    subprocess.Popen(command, stdin=silent, stdout=silent, stderr=silent, start_new_session=True)
