"""Print the interface of the myc that is installed beside this Python, as short statements by part and subject."""

import argparse
import inspect
import json
import os
import re
import signal
import sys
import tempfile
import traceback
import types
import typing
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import scenario
from player import Player

from myc.memory import api

PARTS = ("commands", "json", "exits", "hooks", "mcp", "api", "downloads")
# The least that each tool needs. The ids are those of a note and a task.
CALLS = {
    "myc_remember": {"text": "Round per line"},
    "myc_recall": {"query": "round"},
    "myc_update": {"id": "{note}", "text": "Round once"},
    "myc_callers": {"target": "total"},
    "myc_symbol": {"name": "total"},
    "myc_search": {"query": "price"},
    "myc_skeleton": {"path": "cart.py"},
    "myc_fact_add": {"line": "api retries 3"},
    "myc_task_add": {"title": "Rates"},
    "myc_task_update": {"id": "{task}", "action": "show"},
}
LIMITS = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "minLength", "maxLength", "pattern")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=os.path.abspath, help="the folder of an embedding model")
    parser.add_argument("--cache", type=os.path.abspath, help="also run what downloads releases, and keep them here")
    parser.add_argument("--only-downloads", action="store_true", help="run nothing else")
    options = parser.parse_args()
    # A shell's background job ignores Ctrl-C, and the watcher would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    stories = [partial(downloads, model=options.model, cache=options.cache)] if options.cache else []
    if not options.only_downloads:
        stories += [scenario.daily_use, partial(scenario.with_a_model, model=options.model), commands, tools]
        stories += [scenario.refusals, scenario.hooks, scenario.evaluations, scenario.watching, scenario.trouble]
        stories += [scenario.clones, scenario.queue, names_in_api]
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
        players = [Player(Path(scratch, str(number)).resolve()) for number in range(len(stories))]
        finished = list(pool.map(play, stories, players))
    print(as_text(players))
    return 0 if all(finished) else 1


def play(story, myc):
    """The other stories go on after one fails, since they may name what is missing."""
    try:
        story(myc)
    except Exception:
        traceback.print_exc()
        return False
    return True


def as_text(players):
    """One subject a line keeps the record short, and an object that recurs is written out only once."""
    blocks = []
    for part in PARTS:
        subjects = {}
        for player in players:
            for name, said in player.parts[part].items():
                subjects.setdefault(name, set()).update(said)
        first, lines = {}, []
        for name, said in sorted(subjects.items()):
            full = json.dumps(sorted(said))
            like = first.setdefault(full, name) if part in ("json", "downloads") and len(said) > 3 else name
            lines.append(f"  {json.dumps(name)}: {full if like == name else json.dumps(f'as {like}')}")
        blocks.append(f' "{part}": {{\n' + ",\n".join(lines) + "\n }")
    return "{\n" + ",\n".join(blocks) + "\n}"


def downloads(myc, model, cache):
    scenario.on_releases(myc, model, cache)
    myc.parts["downloads"] = myc.parts.pop("json")


def commands(myc):
    for name in re.findall(r"^  ([a-z][a-z-]*(?: [a-z-]+)?) +[A-Z]", myc.spawn("--help").stdout, re.MULTILINE):
        myc.parts["commands"][name] += arguments(myc.spawn(f"{name} --help").stdout)


def arguments(page):
    """Positional arguments go by number, since no caller types their names."""
    usage = " ".join(page.split("\n\n")[0].split())
    required = re.sub(r"\[[^]]*]", "", usage)
    for position, (name, remark) in enumerate(entries(page, "positional arguments"), 1):
        label = f"argument {position}"
        yield label
        yield from (f"{label} = {choice}" for choice in choices(name, remark))
        if f"{name} ..." in usage:
            yield f"{label} repeats"
        if name in re.sub(r"--\S+ \S+", "", required).split():
            yield f"requires {label}"
    for heading, remark in entries(page, "options"):
        flags = re.findall(r"(?:^|, )(--?[\w-]+)", heading)
        value = heading.rpartition(flags[-1])[2].strip()
        yield f"{flags[-1]} VALUE" if value else flags[-1]
        yield from (f"{short} means {flags[-1]}" for short in flags[:-1])
        yield from (f"{flags[-1]} = {choice}" for choice in choices(value, remark))
        if "may be repeated" in remark:
            yield f"{flags[-1]} repeats"
        if flags[0] in required.split():
            yield f"requires {flags[-1]}"


def entries(page, title):
    section = page.partition(f"\n{title}:\n")[2].partition("\n\n")[0]
    rows = (re.split(r"\s{2,}", row.strip(), maxsplit=1) for row in re.split(r"\n(?=  \S)", section) if row)
    return [(heading, " ".join("".join(remark).split())) for heading, *remark in rows]


def choices(value, remark):
    if span := re.fullmatch(r"(\d)-(\d)", value):
        return range(int(span[1]), int(span[2]) + 1)
    listed = re.match(r"(?:one of:|some of) (.*)", remark)
    return re.findall(r"[a-z][a-z_-]*", listed[1] if listed else value)


def tools(myc):
    scenario.shop(myc)
    myc.ask("remember", "Note", save="note")
    myc.ask("task add", "Task", save="task")
    with myc.started("mcp") as server:

        def send(**message):
            print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)

        def request(method, **given):
            send(id=1, method=method, params=given)
            while "id" not in (reply := json.loads(server.stdout.readline())):
                pass
            return reply["result"]

        request("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo={"name": "a", "version": "1"})
        send(method="notifications/initialized")
        for tool in request("tools/list")["tools"]:
            said = myc.parts["mcp"][name := tool["name"]]
            said += tool_statements(tool)
            given = {key: value.format(**myc.ids) for key, value in CALLS.get(name, {}).items()}
            if not (result := request("tools/call", name=name, arguments=given)).get("isError"):
                said += [f"answers in {block['type']}" for block in result["content"]]


def tool_statements(tool):
    if tool.get("annotations", {}).get("readOnlyHint"):
        yield "read-only"
    for name, schema in tool["inputSchema"]["properties"].items():
        yield from (f"{name} takes {kind}" for kind in accepted(schema))
        if "default" in schema:
            yield f"{name} defaults to {schema['default']!r}"
    yield from (f"requires {name}" for name in tool["inputSchema"].get("required", ()))


def accepted(schema):
    if "anyOf" in schema:
        return [kind for option in schema["anyOf"] for kind in accepted(option)]
    if "enum" in schema or "const" in schema:
        return [repr(value) for value in schema.get("enum") or [schema["const"]]]
    if schema["type"] == "array":
        return [f"array of {kind}" for kind in accepted(schema["items"])]
    return [schema["type"] + "".join(f" with {limit} {schema[limit]}" for limit in LIMITS if limit in schema)]


def names_in_api(myc):
    found = myc.parts["api"]
    for name in api.__all__:
        thing = getattr(api, name)
        if not inspect.isclass(thing):
            found[name] += signature(thing) if inspect.isfunction(thing) else (f"is: {kind}" for kind in kinds(thing))
            continue
        found[name] += class_statements(thing)
        for member, value in inspect.getmembers(thing, inspect.isroutine):
            is_ours = getattr(value, "__module__", None) and value.__module__.startswith("myc.")
            if is_ours and (member == "__init__" or not member.startswith("_")):
                found[f"{name}.{member}"] += signature(value)
    for instance in (api.Repository(myc.root), api.MycError("code", "message")):
        values = ((name, value) for name, value in vars(instance).items() if not name.startswith("_"))
        found[type(instance).__name__] += [f"{name}: {type(value).__name__}" for name, value in values]


def class_statements(kind):
    """A field may become a property or change its position, since callers are told to read it by name."""
    for base in kind.__mro__[1:-1]:
        if base.__module__ == "builtins" or base.__name__ in api.__all__:
            yield f"extends {base.__name__}"
    fields = typing.get_type_hints(kind)
    for name, value in inspect.getmembers(kind, lambda member: isinstance(member, property)):
        fields[name] = typing.get_type_hints(value.fget).get("return")
    for name, hint in fields.items():
        if not name.startswith("_"):
            yield from (f"{name}: {each}" for each in kinds(hint))


def signature(function):
    hints = typing.get_type_hints(function)
    given = [parameter for parameter in inspect.signature(function).parameters.values() if parameter.name != "self"]
    for position, parameter in enumerate(given, 1):
        name, kind = parameter.name, parameter.kind
        if kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            yield kind.description
            continue
        if kind != parameter.KEYWORD_ONLY:
            yield f"argument {position} is {name}"
        if kind != parameter.POSITIONAL_ONLY:
            yield f"keyword {name}"
        yield from (f"{name} takes {each}" for each in kinds(hints.get(name)))
        is_required = parameter.default is parameter.empty
        yield f"requires {name}" if is_required else f"{name} defaults to {parameter.default!r}"
    yield from (f"returns: {each}" for each in kinds(hints.get("return")))


def kinds(hint):
    """The alternatives of a type, without the modules that they come from, since those may move."""
    origin, inner = typing.get_origin(hint), typing.get_args(hint)
    if origin in (typing.Union, types.UnionType):
        return [kind for option in inner for kind in kinds(option)]
    if origin is typing.Literal:
        return list(map(repr, inner))
    if origin or isinstance(hint, list):
        inside = ", ".join(" | ".join(sorted(kinds(each))) for each in (inner if origin else hint))
        return [f"{origin.__name__ if origin else ''}[{inside}]"]
    if not inspect.isclass(hint):
        return ["..." if hint is ... else repr(hint)]
    if hint.__module__.startswith("myc."):
        return [next((name for name in api.__all__ if getattr(api, name) is hint), "internal")]
    return ["None" if hint is types.NoneType else hint.__name__]


if __name__ == "__main__":
    sys.exit(main())
