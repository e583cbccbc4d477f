"""Fire a hook as its host would, through the command that `myc wire` wrote."""

import json
import re
import subprocess
import tomllib
from pathlib import Path


def fire(repo, agent, event, matched="", stdin=None, **payload):
    """What the model would be given."""
    if agent == "kimi":
        hooks = [
            hook
            for hook in tomllib.loads((Path.home() / ".kimi-code/config.toml").read_text())["hooks"]
            if hook["event"] == event
        ]
    else:
        settings = json.loads(
            (repo.root / {"claude": ".claude/settings.json", "codex": ".codex/hooks.json"}[agent]).read_text()
        )
        hooks = [
            hook
            for group in settings["hooks"][event]
            if re.fullmatch(group.get("matcher", ".*"), matched)
            for hook in group["hooks"]
        ]
    given = (
        json.dumps({"session_id": "../s1", "cwd": str(repo.root), "hook_event_name": event, **payload})
        if stdin is None
        else stdin
    )
    (hook,) = hooks
    done = subprocess.run(
        ["/bin/sh", "-c", hook["command"]], input=given, cwd=repo.root, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")
    if agent == "kimi" or not done.stdout:
        return done.stdout
    output = json.loads(done.stdout)["hookSpecificOutput"]
    assert output["hookEventName"] == event
    return output["additionalContext"]
