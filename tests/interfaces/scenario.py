"""Use every command, so that its lists and optional keys are filled. Each story has a repository of its own."""

import json
import shlex
import shutil
import signal
import sqlite3
from contextlib import closing

FILES = '''
    #- cart.py
    from tax import tax

    def total(items):
        """Add up the price of every item in the cart."""
        return sum(round(item.price * item.quantity) for item in items)

    def pay(items, region):
        """Charge the customer for the goods and the tax."""
        amount = total(items)
        return amount + tax(amount, region)

    def refund(order):
        return order.total()

    total([])
    #- tax.py
    def tax(amount, region):
        """Work out what the region levies on an amount."""
        rate = RATES.get(region, 0.2)
        return amount * rate
    #- stock.py
    def reserve(shelf, wanted):
        taken = [shelf.pop(name) for name in wanted if name in shelf]
        return sorted(taken, key=len)
    #- ledger.py
    def post(ledger, entry):
        ledger.rows.append(entry.balanced())
        return len(ledger.rows)
    #- entry.py
    class Entry:
        def balanced(self):
            return self.debit == self.credit
    #- old.py
    def legacy(path):
        with open(path) as file:
            return file.read().splitlines()[3:]
    #- test_cart.py
    from cart import pay

    def test_pay():
        assert pay([], "north") == 0
    #- broken.py
    def half(:
    #- .env
    KEY=1
    #- README.md
    The total is rounded.
'''
BEADS = [
    {"id": "b-1", "title": "Epic", "labels": ["money"], "description": "All of it", "colour": "red"},
    {"id": "b-2", "title": "Part", "dependencies": [{"type": "parent-child", "depends_on_id": "b-1"}]},
    {"_type": "memory", "key": "units", "value": "Weights are in grams"},
]
SAID = "We decided to keep `total` in cents because floats drift. We chose SQLite over Redis because it is simple."
AGENTS = ("claude", "codex", "opencode", "kimi")


def shop(myc):
    myc.write_files(FILES)
    myc.commit()


def daily_use(myc):
    for step in (shop, notes, code, tasks, facts, agents, changes):
        step(myc)


def notes(myc):
    myc.ask("init")
    myc.ask("remember", "'Round per line' --anchor total --kind decision --priority 1 --tag money", save="round")
    myc.ask("remember", "'Paying adds tax' --anchor pay --anchor README.md --tag money --tag tax", save="pay")
    for name in ("tax", "reserve", "post", "legacy"):
        myc.ask("remember", f"'Mind the money in {name}' --anchor {name} --tag money", save=name)
    myc.ask("remember", "'Round at the end' --anchor total", save="old")
    myc.ask("remember", "'Staging money is fake' --private", save="private")
    myc.ask("remember", "'Halfway through the money' --reach session --session s1", save="own")
    myc.write("../batch.jsonl", json.dumps({"text": "Refunds are whole", "anchors": ["refund"], "tags": ["a"]}))
    myc.ids["refund"] = myc.ask("remember", "--batch ../batch.jsonl")["notes"][0]["id"]
    myc.ask("link", "{round} {old} --supersedes")
    myc.ask("link", "{round} {pay}")
    myc.ask("link", "{refund} {pay}")
    myc.ask("update", "{round} --text 'Round money per line'")
    myc.ask("update", "{refund} --text 'Refunds are never partial'")
    myc.ask("retract", "{refund}")
    myc.ask("link", "{round} {pay} --remove")
    myc.ask("link", "{round} {tax}")
    myc.ids["anchor"] = myc.ask("anchor add", "{private} cart.py:4-5")["anchors"][0]["id"]
    myc.ask("anchor rm", "{anchor}")
    myc.ask("remember", "Mistake", save="mistake")
    myc.ask("purge", "{mistake}")


def code(myc):
    myc.ask("--version")
    myc.ask("help", "index")
    myc.ask("index", "--full")
    myc.ask("symbol", "total")
    myc.ask("callers", "total --depth all")
    myc.ask("callers", "balanced")
    myc.ask("callers", "pay --direction out")
    myc.ask("skeleton", "cart.py")
    myc.ask("map")
    myc.ask("search", "price --lexical")
    myc.ask("grep", "-i TOTAL")
    myc.ask("grep", "total --limit 1 --offset 1 --budget 500")
    myc.ask("completion", "bash")
    myc.ask("completion", "--for -- anch")


def tasks(myc):
    myc.ask("task add", "Currencies --priority 0", save="parent")
    myc.ask("task add", "Rates", save="blocker")
    myc.ask("task add", "Symbols --text Euros --parent {parent} --blocked-by {blocker} --anchor total", save="task")
    myc.ask("task add", "Signs --parent {task}")
    myc.attempt("task claim {task}", "task dep {blocker} {task}", "task renew {blocker}")
    myc.ask("update", "{task} --title 'Show symbols' --comment Soon")
    myc.ask("task dep", "{task} {blocker} --remove")
    myc.ask("task dep", "{task} {blocker}")
    myc.ask("show", "{task}")
    myc.ask("close", "{blocker} --comment Done")
    myc.ask("ready")
    myc.ask("task claim", "{task} --as ann --lease 600")
    myc.ask("task renew", "{task} --as ann")
    myc.ask("task list", "--status all")
    myc.ask("task release", "{task} --as ann")
    myc.ask("close", "{task}")
    myc.ask("ready", "--claim")
    myc.ask("show", "{parent}")
    # These are the same commands under another name, so only their success is noted.
    myc.attempt("task ready", "task show {task}", "task update {task} --status open", "task close {task}")
    edge = {"dependencies": [{"type": "related", "depends_on_id": "b-2"}]}
    myc.write("../beads.jsonl", "\n".join(map(json.dumps, [BEADS[0] | edge, *BEADS[1:]])))
    myc.ask("import-beads", "../beads.jsonl --dry-run")
    myc.ask("import-beads", "../beads.jsonl")
    myc.ask("show", next(task["id"] for task in myc.ask("task list")["tasks"] if task["title"] == "Epic"))


def facts(myc):
    for line in ("api retries 3 ^alice @2020-03-01", "cache uses redis", "!cache uses redis", "[queue uses kafka]"):
        myc.ask("fact add", shlex.quote(line))
    myc.ask("fact add", "'api port 80' --by-agent")
    myc.ask("fact pin", "'api retries 3 ^alice @2020-03-01'")
    myc.ask("fact add", "'build takes 4m' --pin")
    myc.ask("fact pin", "'build takes 4m' --remove")
    myc.ask("fact forget", "'build takes 4m'")
    myc.ask("fact restore", "'build takes 4m'")
    myc.ask("fact ask", "? ? ? --hops 2")
    myc.ask("sync")


def agents(myc):
    myc.ask("wire", "--agents claude,codex,opencode,kimi --user --dry-run")
    myc.ask("wire")
    transcript = myc.root.with_name("said.jsonl")
    transcript.write_text(json.dumps({"type": "user", "message": {"content": SAID}}) + "\n")
    absorbed = myc.ask("absorb-session", "--transcript ../said.jsonl --agent claude --session s1 --reason auto")
    myc.ids["kept"], myc.ids["dropped"] = absorbed["candidates"]
    myc.ask("show", absorbed["episode"])
    myc.ask("review")
    myc.attempt("review confirm {kept}", "update {kept} --text Other", "review reject {round}")
    myc.ask("review confirm", "{kept} --yes --anchor total")
    myc.ask("review reject", "{dropped}")

    myc.ask("unwire", "--dry-run")
    myc.ask("unwire")


def hooks(myc):
    shop(myc)
    myc.ask("remember", "'Round per line' --anchor total")
    for agent in AGENTS:
        myc.hook("session-start", agent, source="startup")
        myc.hook("file", agent, tool_name="Read", tool_input={"file_path": "cart.py"})
        said = myc.hook("stop", agent, messages=[], last_assistant_message=f"```xs3\n{agent} states facts\n```")
        said += ["stores facts"] if myc.ask("fact ask", f"{agent} ? ?")["facts"] else []
        myc.hook("pre-compact", agent, messages=[{"type": "user", "message": {"content": SAID}}], trigger="auto")
        # A prompt is answered only because the compaction left a packet.
        myc.hook("prompt", agent)
    myc.write(
        "../said.jsonl", json.dumps({"type": "user", "message": {"content": "We chose `pay` because it is short."}})
    )
    said = myc.hook("pre-compact", "claude", transcript_path=str(myc.scratch / "said.jsonl"))
    said += ["reads transcript_path"] if "it is short" in myc.spawn("review").stdout else []
    myc.hook("no-such-event", "claude")


def edit(myc):
    myc.write("tax.py", myc.read("tax.py").replace("0.2", "0.25"))
    myc.git("mv", "stock.py", "store.py")
    # Two copies leave the anchor with candidates and no place.
    for copy in ("books.py", "accounts.py"):
        myc.write(copy, myc.read("ledger.py"))
    myc.remove("ledger.py")
    myc.remove("old.py")


def changes(myc):
    myc.commit()
    edit(myc)
    myc.ask("anchor check")
    myc.attempt("anchor check --strict", "anchor confirm {legacy}")
    for note in ("{tax}", "{post}", "{legacy}"):
        myc.ask("anchor show", note)
    myc.ask("anchor of", "tax.py")
    for note in ("{round}", "{post}", "{own}"):
        myc.ask("show", note)
    myc.ask("show", myc.ask("anchor show", "{post}")["anchors"][0]["id"])
    myc.ask("notes", "--session s1")
    myc.ask("recall", "money --explain --session s1")
    myc.ask("recall", "--near pay --explain")
    myc.ask("prime", "--session s1")
    myc.write("entry.py", myc.read("entry.py").replace("==", "<="))
    myc.ask("impact", "HEAD --depth all")
    myc.ask("report")
    myc.ask("status")
    myc.ask("doctor")
    myc.note_keys("anchor check --format sarif", json.loads(myc.spawn("anchor check --format sarif").stdout))
    myc.ask("anchor confirm", "--moved")
    myc.ask("anchor confirm", "{post} books.py::post")


def clones(myc):
    """Two people claim one task, so that one of the claims loses."""
    shop(myc)
    myc.ask("task add", "Rates", save="task")
    myc.ask("sync")
    myc.commit()
    myc.git("clone", "-q", ".", "../clone")
    for place, holder in ((".", "ann"), ("../clone", "bob")):
        myc.ask("task claim", f"{{task}} --as {holder} -C {place}")
        myc.ask("sync", f"-C {place}")
    shutil.copytree(myc.scratch / "clone/.myc/log", myc.root / ".myc/log", dirs_exist_ok=True)
    myc.ask("show", "{task}")


def refusals(myc):
    shop(myc)
    myc.write("books.py", myc.read("ledger.py"))
    myc.ask("remember", "'Round per line'", save="round")
    myc.ask("remember", "'Refunds are whole'", save="refund")
    myc.ask("retract", "{refund}")
    myc.ask("task add", "Currencies", save="parent")
    myc.ask("sync")
    myc.write("../long.jsonl", json.dumps({"text": "word " * 20_001}))
    myc.write("../binary", "\0\1\2" * 9)
    myc.write("../kind.jsonl", json.dumps({"text": "Note", "kind": "rumour"}))
    myc.write("../reach.jsonl", json.dumps({"text": "Note", "reach": "world"}))
    myc.write("../priority.jsonl", json.dumps({"text": "Note", "priority": 9}))
    myc.attempt(
        "no-such-command", "notes --limit 0", "symbol ''", "search ''", "prime --budget 1", "impact no-such-ref"
    )
    myc.attempt("callers absent", "callers post", "callers cart.py", "skeleton absent.py", "skeleton README.md")
    myc.attempt("remember ''", "remember password=correct-horse-9", "remember Note --tag 'two words'")
    myc.attempt("remember Note --reach session", "task add ''", "task claim {parent} --lease 99999999999")
    myc.write("docs/guide.md", "Guide\n")
    for target in ("cart.py:900", "cart.py:2", "../binary", ".env", ".git/config"):
        myc.attempt(f"remember Note --anchor {target}")
    for file in ("README.md", "../binary", "../long.jsonl", "../kind.jsonl", "../reach.jsonl", "../priority.jsonl"):
        myc.attempt(f"remember --batch {file}")
    myc.attempt("show n-ffffffffffffff", "update {refund} --text Again", "link {round} {round}", "purge {round}")
    myc.attempt("fact add 'two terms'", "fact ask ? ? ? --at never", "import-beads README.md", "report --output docs")
    myc.attempt("-C no-such-folder status", "models embed", "models fetch")
    myc.attempt("models fetch", when="with a bad model name", MYC_MODEL="no name")
    myc.attempt("absorb-session --transcript absent.jsonl --agent claude")
    myc.write(".mcp.json", "{")
    myc.attempt("wire", when="with broken settings")
    myc.remove(".mcp.json")


def watching(myc):
    shop(myc)
    myc.ask("remember", "'Mind the rate' --anchor tax.py::tax")
    myc.ask("watch", "--status")
    try:
        myc.ask("watch", "--detach")
        myc.ask("watch", "--status")
        myc.ask("status")
        myc.attempt("watch", when="while one runs")
    finally:
        myc.ask("watch", "--stop")
    with myc.started("watch --json") as watcher:
        myc.note_keys("watch", json.loads(watcher.stdout.readline()))
        myc.write("tax.py", myc.read("tax.py").replace("0.2", "0.25"))
        while not (event := json.loads(watcher.stdout.readline())).get("anchors"):
            pass
        myc.note_keys("watch", event)
        watcher.send_signal(signal.SIGINT)
        myc.parts["exits"]["watch (interrupted)"].append(f"exit {watcher.wait()}")


def queue(myc):
    shop(myc)
    with myc.started("run -- sh -c 'echo started; read line'") as running:
        running.stdout.readline()
        myc.ask("queue", "--slots 1")
        myc.attempt("run --max-wait 0 -- true", when="while the queue is full")
    myc.attempt("run -- sh -c 'exit 7'", "run -- no-such-program", "run -- ./README.md")
    # It reads its text first, so the pipe is surely closed by the time that it prints.
    with myc.started("remember -") as unread:
        unread.stdout.close()
        unread.stdin.write("Unread")
        unread.stdin.close()
        myc.parts["exits"]["remember - (into a closed pipe)"].append(f"exit {unread.wait()}")


def evaluations(myc):
    shop(myc)
    # A slow rewrite and a new name can be followed commit by commit, but not from the two ends. That fills `misses`.
    before = [f"    a{n} = b{n}(c{n}, d{n})\n" for n in range(6)]
    after = [f"    assert e{n}.f{n} > g{n}[h{n}]\n" for n in range(6)]
    for step in range(8):
        myc.write("drift.py", "".join([f"def {'first' if step < 7 else 'last'}():\n", *after[:step], *before[step:]]))
        myc.commit()
    edit(myc)
    myc.commit()
    myc.write("docs/guide.md", "Guide\n")
    myc.ask("eval decisions", "--part held-back --misses")
    myc.ask("eval history", "--from HEAD~8 --misses")
    myc.ask("eval refactors", "--count 1 --rounds 1 --kind one_token --misses")
    myc.attempt("eval corpus --pair no-such-pair", "eval refactors --kind no-such-kind", "eval refactors docs")
    myc.attempt("eval history --from no-such-ref", "eval history ..", "eval history --from HEAD~1 --save docs")


def with_a_model(myc, model):
    shop(myc)
    myc.environment["MYC_MODEL"] = model
    myc.ask("remember", "'Round money per line' --anchor total")
    myc.ask("models fetch")
    myc.ask("models embed", "--code")
    myc.ask("recall", "money --explain")
    myc.ask("search", "price")
    myc.ask("status")
    myc.write("vague.py", 'def vague():\n    """Give the customer the price of the goods."""\n    return 0\n')
    myc.ask("eval search", ". --misses")


def on_releases(myc, model, cache):
    myc.environment["MYC_MODEL"] = model
    myc.ask("eval corpus", f"--pair flask --misses --cache {shlex.quote(cache)}")
    myc.ask("eval ranking", f"--misses --cache {shlex.quote(cache)}")


def trouble(myc):
    myc.enter("plain", git=False)
    myc.attempt("notes", when="outside a workspace")
    myc.ask("init")
    myc.attempt("impact", when="outside git")
    myc.write("model/model.onnx", "no model")
    myc.attempt("models fetch", when="with a broken model", MYC_MODEL=str(myc.root / "model"))
    myc.ask("remember", "Note")
    with closing(sqlite3.connect(myc.root / ".myc/local/store.db")) as database:
        database.execute("PRAGMA user_version = 9999")
    myc.attempt("notes", when="with a newer store")
    myc.write(".myc/local/store.db", "damaged" * 1_000)
    myc.attempt("notes", "doctor", when="with a damaged store")

    myc.enter("linked")
    (myc.root / ".myc").symlink_to(myc.scratch / "plain")
    myc.attempt("init", when="where .myc is a link")
    myc.enter("orphan", git=False)
    myc.write(".git", "gitdir: ../missing/.git/worktrees/orphan\n")
    myc.attempt("notes", when="in a worktree without its repository")
    myc.enter("corrupt")
    myc.write(".git/index", "damaged")
    myc.attempt("index", when="with git's index damaged")
