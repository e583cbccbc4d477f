"""Commands for the embedding model."""

from __future__ import annotations

import fcntl
import os
import sys
from argparse import Namespace

from myc.cli.command import Answer, Argument, Context, command
from myc.cli.progress import ProgressBar
from myc.workspace.errors import StorageError
from myc.workspace.search import models
from myc.workspace.text import counted


@command(example="myc models fetch")
def models_fetch(context: Context, options: Namespace) -> Answer:
    """Download the embedding model, which turns on semantic search.

    Nothing else in daily use touches the network. The `model` setting names another model or a folder.
    """
    try:
        root = context.checkout.workspace.root
    except StorageError:
        root = None  # The model is the user's, so it needs no workspace.
    model = models.chosen_model(root)
    models.fetch(model)
    from myc.workspace.search.embedding import BrokenModel, embedder

    try:
        dimensions = embedder(model, model.identity).dimensions
    except BrokenModel as error:
        raise StorageError(
            "broken_model", f"{model.name} does not load: {error} Delete {model.folder}, and fetch it again."
        ) from error
    data = {"model": model.name, "path": model.folder, "dimensions": dimensions}
    return Answer(data, [f"{model.name} is in {model.folder}. `myc recall` and `myc search` are now hybrid."])


@command(
    Argument("--code", action="store_true", help="embed the definitions too, for `myc search`"),
    Argument("--idle", action="store_true", help="run at low priority, and give way if another run is under way"),
    example="myc models embed --code",
)
def models_embed(context: Context, options: Namespace) -> Answer:
    """Embed everything that is queued, now.

    This is never required: a search that finds a long queue starts it in the background.
    """
    from myc.memory.semantics import embed_pending

    checkout = context.checkout
    with open(checkout.workspace.local_file("embed.lock"), "w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | (fcntl.LOCK_NB if options.idle else 0))
        except BlockingIOError:
            return Answer({"notes": 0, "definitions": 0}, ["Another process is embedding."])
        os.nice(10 if options.idle else 0)
        progress = ProgressBar("Embedding", "text") if sys.stderr.isatty() else None
        notes = embed_pending(checkout, progress=progress)
        definitions = embed_pending(checkout, code=True, progress=progress) if options.code else 0
    text = f"Embedded {counted(notes, 'note')} and {counted(definitions, 'definition')}."
    return Answer({"notes": notes, "definitions": definitions}, [text])
