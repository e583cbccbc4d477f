"""The cost of saving a 50 MB transcript, and of the hook that runs for every file an agent reads."""

from __future__ import annotations

import itertools
import json
import random
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks import harness, relocation
from benchmarks.harness import Cost

TRANSCRIPT_BYTES = 50_000_000
_SAVE = """
import sys
from myc.memory.sessions.episodes import save_file
from myc.workspace.root import find_workspace
save_file(find_workspace("."), sys.argv[1], "claude", None, "benchmark")
"""


def write_transcript(path: Path, folder: Path) -> None:
    """Short turns, between tool results that are Django's own files."""
    chance = random.Random(1)
    sources = [file.read_text()[:20_000] for file in sorted(folder.rglob("*.py"))]
    with path.open("w") as file:
        for turn in itertools.takewhile(lambda _: file.tell() < TRANSCRIPT_BYTES, itertools.count()):
            said = (
                f"We decided to keep table {turn} because it is small." if turn % 100 == 0 else "Reading the next file."
            )
            result = chance.choice(sources) + f"\npassword=hunter{turn}x" * (turn % 50 == 0)
            usage = {"input_tokens": turn, "output_tokens": 9}
            print(
                json.dumps(
                    {"type": "assistant", "message": {"content": [{"type": "text", "text": said}], "usage": usage}}
                ),
                file=file,
            )
            print(
                json.dumps({"type": "user", "message": {"content": [{"type": "tool_result", "content": result}]}}),
                file=file,
            )


def main() -> None:
    with harness.repository(harness.wheel("django", "5.1")) as folder, tempfile.TemporaryDirectory() as scratch:
        targets = relocation.targets(folder)[:500]
        batch = "\n".join(json.dumps({"text": "A note", "anchors": [target]}) for target in targets)
        harness.myc(folder, "remember", "--batch", "-", stdin=batch)
        harness.myc(folder, "anchor", "check")
        sessions = itertools.count()

        def hook(tool: str, path: str, session: str = "") -> Cost:
            event = {
                "session_id": session or str(next(sessions)),
                "tool_name": tool,
                "tool_input": {"file_path": str(folder / path)},
            }
            return harness.measure([harness.MYC, "hook", "file"], folder, json.dumps(event))

        noted = targets[0].partition(":")[0]

        def edit(session: str = "") -> Cost:
            with (folder / noted).open("a") as file:
                file.write("EDITED = True\n")
            return hook("Edit", noted, session)

        edit("ongoing")
        runs = {
            "bare Python with apsw": partial(harness.bare_python, folder),
            "edit, beside the noted lines": partial(edit, "ongoing"),
            # A session that has not seen the file has to judge its anchors, as after an edit to their lines.
            "edit, anchors judged again": edit,
            "read, a file without notes": partial(hook, "Read", "django/__main__.py"),
            "read, a file with notes": partial(hook, "Read", noted),
        }
        bare = harness.compare(runs, 15)["bare Python with apsw"]
        write_transcript(transcript := Path(scratch, "transcript.jsonl"), folder)
        save = partial(harness.measure, [sys.executable, "-c", _SAVE, str(transcript)], folder)
        harness.report("save 50 MB", harness.median(save, 3), bare)
        absorb = partial(harness.myc, folder, "absorb-session", "--agent", "claude", "--transcript", str(transcript))
        harness.report("save and summarise 50 MB", harness.median(absorb, 3), bare)


if __name__ == "__main__":
    main()
