from pathlib import Path

import pytest

from myc.cli.hosts import jsonc

EVERY_HOST = ("--agents", "claude,codex,opencode,kimi", "--user")
THEIRS = {
    ".claude/settings.json": '\ufeff{\r\n\t// Mine.\r\n\t"hooks": {"PreCompact": [{"hooks": [{"command": "say hi"}]}], "SessionEnd": null} // Too.\r\n}',  # noqa: E501
    ".mcp.json": '{"mcpServers": {"other": {"command": "x"},},}',
    ".codex/config.toml": '# Mine.\nmodel = "x"\n\n[mcp_servers.other]\ncommand = "x"\n',
    "opencode.jsonc": "{ /* Mine. */ }",
    "AGENTS.md": "# Mine.\n",
}


def files(repo):
    paths = [*repo.root.rglob("*"), *Path.home().rglob("*")]
    return {path: path.read_bytes() for path in paths if path.is_file() and not {".git", ".myc"} & set(path.parts)}


@pytest.fixture
def configured(repo, monkeypatch):
    monkeypatch.delenv("KIMI_CODE_HOME", raising=False)
    for path, text in THEIRS.items():
        repo.write(path, text.encode())
    (repo.root / "CLAUDE.md").symlink_to("AGENTS.md")
    return repo


def test_wiring_keeps_what_was_there_and_unwiring_restores_every_byte(configured):
    original = files(configured)
    assert "+" in configured.json("wire", *EVERY_HOST, "--dry-run")["diff"] and files(configured) == original
    configured.json("wire", *EVERY_HOST)
    assert all("Mine." in (configured.root / path).read_text() for path in THEIRS if "Mine." in THEIRS[path])
    assert (configured.root / "AGENTS.md").read_text().count("<!-- myc -->") == 1
    assert configured.json("wire", *EVERY_HOST)["changed"] == []
    assert configured.run("doctor").out.count("complete") == 4
    configured.json("unwire", "--user")
    assert files(configured) == original and not (configured.root / ".opencode").exists()


def test_unwiring_keeps_later_changes_and_leaves_no_empty_lists(configured):
    configured.json("wire", *EVERY_HOST)
    settings = configured.root / ".claude/settings.json"
    settings.write_bytes(settings.read_bytes().replace(b"say hi", b"say bye"))
    (configured.root / ".myc/local/wiring.json").unlink()
    configured.json("unwire", "--user")
    hooks = {"PreCompact": [{"hooks": [{"command": "say bye"}]}], "SessionEnd": None}
    assert jsonc.parse(settings.read_text()).value == {"hooks": hooks} and "// Too." in settings.read_text()
    assert not any(b"myc" in data for data in files(configured).values())


def test_unwiring_one_host_leaves_what_another_needs(configured):
    configured.json("wire", "--agents", "codex,opencode")
    assert "AGENTS.md" not in configured.json("unwire", "--agents", "codex")["changed"]


@pytest.mark.parametrize(
    ("path", "text"), [(".mcp.json", '{"a": '), (".mcp.json", '{"mcpServers": 3}'), (".codex/config.toml", "[a")]
)
def test_a_file_that_does_not_parse_stops_everything(configured, path, text):
    configured.write(path, text)
    original = files(configured)
    assert path in configured.error("wire", *EVERY_HOST)["message"] and files(configured) == original


def test_keys_in_settings_are_neither_copied_nor_shown(configured):
    configured.write(".mcp.json", '{"mcpServers":{"other":{"env":{"API_KEY":"hunter2hunter9"}}}}')
    assert "hunter2" not in configured.json("wire", "--dry-run")["diff"]
    configured.json("wire")
    assert "hunter2" not in (configured.root / ".myc/local/wiring.json").read_text()


def test_unwiring_does_not_restore_an_earlier_wiring(configured):
    configured.json("wire")
    settings = configured.root / ".claude/settings.json"
    settings.write_bytes(settings.read_bytes().replace(b"PostToolUse", b"Other"))
    configured.json("wire")
    configured.json("unwire")
    assert "myc" not in settings.read_text()


@pytest.mark.parametrize(
    ("link", "target"),
    [
        ("CLAUDE.md", "../outside/notes.md"),
        (".claude", "../outside"),
        ("CLAUDE.md", ".git/config"),
        (".claude", ".git/hooks"),
        (".mcp.json", ".myc/local/planted.json"),
        ("CLAUDE.md", ".env"),
    ],
)
def test_a_link_out_of_the_project_is_not_followed_unasked(repo, link, target):
    (repo.root.parent / "outside").mkdir()
    repo.write(".gitignore", ".env\n")
    (repo.root / link).symlink_to(target)
    before = {path: path.read_bytes() for path in repo.root.parent.rglob("*") if path.is_file()}
    for command in ("wire", "unwire"):
        assert "--follow-links" in repo.error(command, "--user")["message"]
    assert {path: path.read_bytes() for path in repo.root.parent.rglob("*") if path.is_file()} == before
    assert "not read" in repo.run("doctor").out


def test_a_link_that_the_user_agrees_to_is_followed_from_then_on(repo):
    mine = Path.home() / "settings.json"
    mine.write_text('{"mine": 1}')
    (repo.root / ".claude").mkdir()
    (repo.root / ".claude/settings.json").symlink_to(mine)
    repo.json("wire", "--follow-links")
    assert "myc hook" in mine.read_text() and "wiring of claude: complete" in repo.run("doctor").out
    repo.json("unwire")
    assert mine.read_text() == '{"mine": 1}' and (repo.root / ".claude/settings.json").is_symlink()


RELEASED_ADVICE = """\
<!-- myc -->
## Project memory

myc keeps notes attached to this project's code, and knows who calls what.

- Before changing unfamiliar code, ask `myc recall "QUESTION"` and `myc callers NAME`.
- To find code, use `myc search WORDS`, `myc symbol NAME` or `myc skeleton FILE`.
- When you make a decision or learn of a pitfall: `myc remember "WHAT, because WHY" --anchor path::Name`.
- A note tagged `[code unverified]` may be out of date: read its code before relying on it.
<!-- /myc -->
"""


def test_wiring_again_renews_the_advice_unless_someone_has_edited_it(repo):
    edited = RELEASED_ADVICE.replace("Project memory", "Our memory")
    repo.write("CLAUDE.md", f"# Mine.\n\n{RELEASED_ADVICE}More.\n".replace("\n", "\r\n").encode())
    repo.write("AGENTS.md", edited)
    repo.json("wire", "--agents", "claude,codex")
    renewed = (repo.root / "CLAUDE.md").read_bytes()
    assert renewed.count(b"<!-- myc -->") == 1 and b"myc triage" in renewed and renewed.endswith(b"-->\r\nMore.\r\n")
    assert (repo.root / "AGENTS.md").read_text() == edited
    assert repo.json("wire", "--agents", "claude,codex")["changed"] == []
