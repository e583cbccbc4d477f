"""The official client drives every tool over stdio."""

import asyncio
import re

from mcp import Client, StdioServerParameters
from support.repository import MYC, Repo


def test_every_tool(repo, tmp_path):
    repo.write("cart.py", "def total(items):\n    return sum(items)\n\ndef pay():\n    total([])\n")
    repo.write("db/a.sql", "SELECT 1;\n")
    repo.commit()
    repo.git("worktree", "add", "-q", str(tmp_path / "side"))
    Repo(tmp_path / "side", git=False).write("new.py", "def only_there(): pass")
    used = set()

    async def drive():
        async with Client(StdioServerParameters(command=MYC, args=["mcp"], cwd=repo.root)) as client:

            async def call(tool, fails=False, **given):
                used.add(f"myc_{tool}")
                result = await client.call_tool(f"myc_{tool}", given)
                assert result.is_error == fails, result
                return result.content[0].text

            note = re.search(r"n-\w+", await call("remember", text="--Sums are exact", anchors=["total"]))[0]
            assert await call("recall", query="sums") == repo.run("recall", "sums").out
            assert await call("callers", target="total") == repo.run("callers", "total").out
            assert await call("read", targets=["total", "pay"]) == repo.run("read", "total", "pay").out
            assert await call("why", target="total") == repo.run("why", "total").out
            assert await call("why", target="total", all=True) == repo.run("why", "total", "--all").out
            assert "cart.py:5" in await call("grep", text=r"total\(\[", regex=True)
            assert await call("refs", target="total", kind="call") == repo.run("refs", "total").out
            assert "0 implementations" in await call("implementations", target="total")
            assert "def pay()" in await call("skeleton", path="cart.py")
            assert "total" in await call("search", query="sum items")
            assert note in await call("prime") and note in await call("anchors", target="cart.py")
            assert "new.py" in await call("symbol", name="only_there", cwd=str(tmp_path / "side"))
            repo.write("cart.py", "def total(items):\n    return 0\n")
            assert "Notes at risk (1)" in await call("impact")
            assert await call("docs_check", since="HEAD") == repo.run("docs", "check", "--since=HEAD").out
            assert await call("impact", limit=1, depth="all") == repo.run("impact", "--limit=1", "--depth=all").out
            assert "No symbol has changed" in await call("impact", staged=True)
            assert "Raise --budget" in await call("impact", budget=200)
            assert "No more notes" in await call("recall", query="sums", offset=1)
            assert "1 unverified" in await call("anchors")
            anchor, seen = re.search(r"(a-\w+) .* seen ([\w-]+)", await call("triage", all=True, since="HEAD")).groups()
            keep = {"anchor": anchor, "action": "keep"}
            assert "changed since" in await call("settle", fails=True, answers=[{**keep, "seen": "stale"}])
            assert "'s agent." in await call("settle", answers=[{**keep, "seen": seen}])
            assert "There is no symbol" in await call("callers", fails=True, target="absent")
            assert "Sums are zero" in await call("update", id=note, text="Sums are zero")
            await call("update", id=note, retract=True)
            assert "No note matches" in await call("recall", query="sums")
            rule = re.search(r"n-\w+", await call("remember", text="Never by hand", anchors=["db/"]))[0]
            assert rule in await call("anchors", target="db/a.sql") and rule in await call("anchors", target="db/")
            assert rule not in await call("anchors", target="cart.py")
            await call("fact_add", line="api retries 3")
            assert await call("fact_ask", subject="api") == "api retries 3  # stated by the agent\n"
            task = re.search(r"t-\w+", await call("task_add", title="Ship"))[0]
            assert "held by ann" in await call("tasks", which="claim", holder="ann")
            assert "[closed]" in await call("task_update", id=task, action="close")
            assert {tool.name for tool in (await client.list_tools()).tools} == used

    asyncio.run(drive())


def test_it_ends_with_its_host(repo):
    assert repo.spawn("mcp", stdin=b"") == (0, "", "")
