"""Every command, by the heading that `myc --help` lists it under and the module that holds it."""

GROUPS: dict[str, dict[str, str]] = {
    "The index": dict.fromkeys(("init", "index", "symbol"), "code")
    | dict.fromkeys(("callers", "refs", "implementations"), "uses")
    | dict.fromkeys(("read", "skeleton", "map", "search", "grep"), "explore")
    | {"why": "why"},
    "Anchors": dict.fromkeys(
        ("anchor check", "anchor show", "anchor add", "anchor confirm", "anchor rm", "anchor of"), "anchors"
    ),
    "Changes": {"impact": "impact", "docs check": "docs", "triage": "triage", "report": "report"},
    "Notes": dict.fromkeys(("remember", "recall", "prime", "notes"), "notes")
    | dict.fromkeys(("show", "update"), "items")
    | dict.fromkeys(("retract", "restore", "link"), "notes"),
    "Facts": dict.fromkeys(("fact add", "fact ask", "fact pin", "fact forget", "fact restore"), "facts"),
    "Tasks": dict.fromkeys(
        ("task add", "task dep", "task list", "ready", "task claim", "task renew", "task release", "close"), "tasks"
    )
    | dict.fromkeys(("run", "queue"), "queue"),
    "Sharing": dict.fromkeys(("sync", "purge", "import-beads"), "sync"),
    "Agents": dict.fromkeys(("wire", "unwire", "hook", "absorb-session", "mcp"), "agents")
    | dict.fromkeys(("review", "review confirm", "review reject"), "review"),
    "Upkeep": {"watch": "watch", "status": "health", "doctor": "health"}
    | dict.fromkeys(("models fetch", "models embed"), "models")
    | {"completion": "completion"},
    "Evaluation": dict.fromkeys(
        ("eval corpus", "eval history", "eval refactors", "eval spans", "eval truth"), "evaluation"
    )
    | dict.fromkeys(("eval ranking", "eval search"), "ranking")
    | {"eval decisions": "review"},
}
