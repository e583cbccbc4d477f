"""Read a Vue, Svelte or Astro file as one JavaScript or TypeScript module.

The scripts are the module's top level. The template becomes a function that is named after the file and is its default
export, and in which each component's tag is a call. `templates.py` knows what each format's template may hold.
"""

from __future__ import annotations

import re
from posixpath import basename, dirname

from myc.grammars.regions import markup
from myc.grammars.regions.joining import Frame, Joined, Joiner
from myc.grammars.regions.markup import Item
from myc.grammars.regions.templates import TEMPLATES, pascal_case

_FRONT_MATTER = re.compile(r"(?:\s|<!--[\s\S]*?-->)*+---(?P<code>[\s\S]*?\n)[ \t]*---")
_SCRIPT_TAG = re.compile(r"""<script\b(?:"[^"]*+"|'[^']*+'|[^<>"'])*+""")
_TYPESCRIPT = re.compile(r"""\b(?:lang|type)\s*=\s*["']?(?:text/)?(tsx?|typescript)\b""")
_SCRIPT_LANGUAGES = ("", "js", "jsx", "javascript", "ts", "tsx", "typescript")
_SCRIPT_TYPES = ("", "module", "text/javascript", "text/typescript", "text/babel")


def language_name(form: str, text: str) -> str:
    """One grammar reads all the file's scripts, so it is the one that knows most."""
    if form == "astro":
        return "tsx"
    # Any file is asked this, outside a worker and its time limit. So the markup is not scanned.
    named = {found[1] for tag in _SCRIPT_TAG.findall(text) for found in _TYPESCRIPT.finditer(tag)}
    return "tsx" if "tsx" in named else "typescript" if named else "javascript"


def read(form: str, path: str, text: str) -> Joined:
    items = _items(form, text)
    scripts = [item for item in items if _is_module_script(form, item, text)]
    script_text = "\n".join(text[slice(*item.content)] for item in scripts if item.content)
    name = _component_name(path)
    joiner = Joiner(text)
    template = TEMPLATES[form](joiner, script_text, name)
    runs = _runs_between(scripts, items)
    # The template is the markup with most in it. Other markup, such as options above the script, is a plain block.
    main = max(runs, key=len)
    is_taken = template.is_declared(name)
    own_symbol = None
    for run, script in zip(runs, [*scripts, None], strict=True):
        shown = [item for item in run if item.kind != "comment" and item.name != "style"]
        for item in run:
            if shown and item is shown[0]:
                joiner.unparsed_until(item.start)
                if run is main and not is_taken:
                    joiner.glue(f"function {name}()")
                    own_symbol = name
                joiner.glue("{")
            template.add(item, is_script=_is_script(item, text))
            if shown and item is shown[-1]:
                template.close_all()
                joiner.glue("}")
        if script and script.content:
            joiner.code(*script.content)
            joiner.end_region()
            joiner.glue(";")
            joiner.unparsed_until(script.end)
    joiner.unparsed_until(len(text.rstrip()))
    if own_symbol:
        joiner.glue(f"export default {name};")
    elif text.strip() and not re.search(rf"\b(?:class|const|function)\s+{re.escape(name)}\b", script_text):
        # The block keeps the name from hiding an import of the same name.
        joiner.glue(f"{{export default function {name}(){{}}}}")
        own_symbol = name
    joiner.frames += _frames(joiner, items)
    return joiner.finish()._replace(own_symbol=own_symbol)


def _items(form: str, text: str) -> list[Item]:
    if form == "astro" and (front := _FRONT_MATTER.match(text)):
        script = Item("open", front.start("code") - 3, front.end(), "---", (), True, front.span("code"))
        return [script, *markup.scan(text, front.end(), "{")]
    return list(markup.scan(text, 0, "{{" if form == "vue" else "{"))


def _is_script(item: Item, text: str) -> bool:
    """Whether it is a script in JavaScript or TypeScript."""
    if item.name != "script" or not item.content:
        return False
    return item.value_of("type", text) in _SCRIPT_TYPES and item.value_of("lang", text) in _SCRIPT_LANGUAGES


def _is_module_script(form: str, item: Item, text: str) -> bool:
    """Astro's `<script>` runs in the browser, and shares no names with the component."""
    return item.name == "---" if form == "astro" else _is_script(item, text)


def _runs_between(scripts: list[Item], items: list[Item]) -> list[list[Item]]:
    starts = {script.start for script in scripts}
    runs: list[list[Item]] = [[]]
    for item in items:
        if item.start in starts:
            runs.append([])
        else:
            runs[-1].append(item)
    return runs


def _component_name(path: str) -> str:
    stem = basename(path).rpartition(".")[0]
    name = pascal_case(basename(dirname(path)) if stem.lower() == "index" and "/" in path else stem)
    return name if name.isidentifier() else f"_{name}"


def _frames(joiner: Joiner, items: list[Item]) -> list[Frame]:
    """Any excerpt needs the tags of the scripts, which say the language. Only a style's own lines need its tags."""
    frames = []
    for item in items:
        if item.kind == "open" and item.content:
            first, last = joiner.line_at(item.start), joiner.line_at(item.end - 1)
            tags = (*range(first, joiner.line_at(item.content[0]) + 1), last)
            whole_file = (1, joiner.line_at(len(joiner.text)))
            frames.append(Frame(*((first, last) if item.name == "style" else whole_file), tags))
    return frames
