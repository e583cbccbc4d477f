"""What `myc recall` and `myc search` have in common."""

from __future__ import annotations

from myc.cli.background import embed_the_rest
from myc.cli.command import Argument, Context

DEFAULT_RESULTS = 10
LEXICAL = Argument("--lexical", action="store_true", help="search by words alone, without loading the model")


def finish(context: Context, mode: str, next_offset: int, outcome: str) -> str:
    """Say what was left out, start on whatever is not embedded yet, and return the footer."""
    # Most searches have weaker matches, so in text this is no cause for a warning.
    more = f"Weaker matches were left out. Go on with --offset {next_offset}." if next_offset else ""
    if more and context.options.json:
        context.warn(more)
    outcome = outcome or more
    embed_the_rest(context.checkout)
    if mode == "hybrid":
        return outcome
    from myc.memory.semantics import LEXICAL_ONLY

    is_explained = any(warning.startswith(LEXICAL_ONLY) for warning in context.checkout.warnings)
    # `--near` alone has no words to find the meaning of.
    is_wordless = getattr(context.options, "query", None) == []
    is_obvious = context.options.lexical or is_explained or is_wordless
    advice = "" if is_obvious else "; `myc models fetch` adds search by meaning"
    return f"{outcome} (lexical search{advice})".strip()
