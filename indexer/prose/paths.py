"""Tell from its path whether a file is the project's own prose, and what it is for."""

import re

MARKDOWN, MDX, RESTRUCTURED, ASCIIDOC, PLAIN = "markdown", "mdx", "rst", "asciidoc", "plain"

_FORMATS = {
    **dict.fromkeys(("md", "markdown", "mdown", "mkd", "mdc", "qmd", "rmd"), MARKDOWN),
    "mdx": MDX,
    **dict.fromkeys(("rst", "rest"), RESTRUCTURED),
    **dict.fromkeys(("adoc", "asciidoc"), ASCIIDOC),
    **dict.fromkeys(("txt", "text"), PLAIN),
}
_RULE_FILES = (".cursorrules", ".windsurfrules", ".clinerules", ".goosehints", ".rules")
# With no extension these are in capitals, which tells `INSTALL` from a script called `install`.
_BARE_NAMES = (
    r"(?:[Rr]ead[Mm]e|readme|README|INSTALL|HACKING|CONTRIBUTING|DESIGN|ARCHITECTURE|INTERNALS|NOTES|FAQ|TODO|BUGS|USAGE"
    r"|BUILDING|PORTING|TESTING|SECURITY|UPGRADING|RELEASING|STYLE|NEWS|CHANGES|HISTORY|CHANGELOG|ChangeLog)"
    r"(?:[-_][A-Za-z0-9_-]+)?|README\.(?:[A-Z][A-Za-z0-9]*|1st|win32|linux|unix|macos|windows|dev)"
)
_LEGAL = (
    r"(?:^|[-_.])(?:(?:un)?licen[cs]es?|copying|copyright)(?:$|[-_.](?:mit|apache|bsd|l?gpl|lesser|lib|third|\d))"
    r"|^(?:notices?|patents|authors|contributors|thanks|credits|backers|sponsors|code[-_]of[-_]conduct|ofl"
    r"|third[-_]?party[-_]?(?:notices?|licen[cs]es?))$"
)
_TEXT_FOR_PROGRAMS = (
    r"requirements|constraints|^(?:cmakelists|cmakecache|meson_options|robots|humans|runtime|version|manifest|sources"
    r"|top_level|entry_points|dependency_links|conanfile|compile_flags|llms(?:-full)?|apt|packages)$"
    r"|word_?list|(?:^|[-_.])(?:words|sums?|checksums?|shipped|unshipped|expected|output|golden|lock)$"
)
_FOREIGN_FOLDERS = (
    r"/(?:_?vendor(?:ed|s)?|third[-_]?party|3rd[-_]?party|node_modules|bower_components|site-packages|\.?venv|pods"
    r"|\.yarn|[^/]*\.(?:egg|dist)-info|_?_generated_?_?|generated|_build|_site|\.myc)/|^/(?:deps|extern|external|dist)/"
)
_SAMPLE_FOLDERS = (
    r"/(?:licen[cs]es?|test[-_]?data|(?:__|test[-_]?)?fixtures?(?:__)?|__snapshots__|goldens?|issue_template)/"
)
# A `.txt` here is an input or a template far more often than it is a page.
_DATA_FOLDERS = (
    r"/(?:\w*tests?_*(?<!latest)|spec|data|resources|assets|static|public|templates?|requirements|corpus|samples?)/"
)
_DOCS_FOLDER = r"/(?:docs?|documentation)/"


def is_prose(path: str) -> bool:
    """Whether people wrote the file to explain this project. Licences, data and other projects' files are not prose."""
    form = format_of(path)
    if form is None or is_foreign(path):
        return False
    lower = f"/{path.lower()}"
    name = lower.rpartition("/")[2]
    stem = name.rpartition(".")[0] or name
    if re.search(_LEGAL, stem):
        return False
    if form != PLAIN or stem.startswith("readme"):
        return True
    if re.search(_TEXT_FOR_PROGRAMS, stem):
        return False
    return not re.search(_DATA_FOLDERS, lower) or (
        bool(re.search(_DOCS_FOLDER, lower)) and "/requirements/" not in lower
    )


def is_foreign(path: str) -> bool:
    """Whether it lies among vendored or generated files, or the samples of tests."""
    return re.search(f"{_FOREIGN_FOLDERS}|{_SAMPLE_FOLDERS}", f"/{path.lower()}") is not None


def format_of(path: str) -> str | None:
    """As far as the name tells. Plain text may turn out to have markup."""
    name = path.rpartition("/")[2]
    stem, _, extension = name.rpartition(".")
    if stem and extension.lower() in _FORMATS:
        return _FORMATS[extension.lower()]
    if name in _RULE_FILES:
        return MARKDOWN
    return PLAIN if re.fullmatch(_BARE_NAMES, name) else None
