"""The program that matches a regular expression for `regex_search.py`. It imports nothing of myc's, to start quickly.

Its input is a stream of marshalled requests. The system ends it when one takes longer than that request allows.
"""

import marshal
import re
import resource
import signal
import sys
import time
import warnings
from contextlib import suppress

# Backtracking keeps its choices in memory, and some patterns make billions.
_MOST_BYTES = 1 << 30


def serve() -> None:
    for ending in (signal.SIGINT, signal.SIGPROF):
        signal.signal(ending, signal.SIG_DFL)
    with suppress(ValueError, OSError):  # macOS has no such limit.
        resource.setrlimit(resource.RLIMIT_AS, (_MOST_BYTES, _MOST_BYTES))
    # Python only warns of `[[:alpha:]]`, and then matches something that nobody meant.
    warnings.simplefilter("error", FutureWarning)
    while size := sys.stdin.buffer.readline():
        pattern, ignore_case, text, seconds = marshal.loads(sys.stdin.buffer.read(int(size)))
        started = time.process_time()
        signal.setitimer(signal.ITIMER_PROF, seconds)
        found = _answer(pattern, ignore_case, text)
        signal.setitimer(signal.ITIMER_PROF, 0)
        marshal.dump((found, time.process_time() - started), sys.stdout.buffer)
        sys.stdout.buffer.flush()


def _answer(pattern: str, ignore_case: bool, text: str) -> dict[int, list[int]] | str:
    """The columns of the matches on each line that has any, or else what is wrong with the pattern."""
    try:
        compiled = re.compile(pattern, re.IGNORECASE if ignore_case else 0)
    except FutureWarning as warning:
        return f"{str(warning).lower()}. Write `\\w` or `[a-z]` for a POSIX class, and escape a literal `[`"
    except RecursionError:
        return "it is nested too deeply"
    except (re.error, OverflowError, ValueError) as error:
        return str(error)
    lines = text.removesuffix("\n").split("\n") if text else []
    found = {}
    for number, first in enumerate(map(compiled.search, lines), 1):
        if first:
            # A pattern such as `x*` also matches nothing, at every column.
            columns = [match.start() + 1 for match in compiled.finditer(first.string) if match[0]]
            found[number] = columns or [first.start() + 1]
    return found


if __name__ == "__main__":
    serve()
