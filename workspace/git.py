"""Read from git. Nothing here changes a repository, its index included."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterable, Mapping, Sequence

from myc.workspace.errors import StorageError

# Git sets these for its hooks. They would point our commands at another checkout or a partial index.
_REDIRECTING_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX")
# Git compares every name in a tree with every path that it was given, so a long list is slower than none.
MOST_PATHS_NAMED = 100
# A user's settings could otherwise add to a log, change its text, or change which commits it has. Whoever asks for
# changed files must also choose between `--no-renames` and `-M`.
PLAIN_LOG = (
    "--no-color",
    "--no-show-signature",
    "--no-notes",
    "--no-follow",
    "--no-ext-diff",
    "--no-textconv",
    "--root",
    "--encoding=UTF-8",
)


def run(root: str, *arguments: str, stdin: bytes = b"", may_fail: bool = False, index_file: str | None = None) -> bytes:
    """Return what git prints. With `may_fail`, a failure reads as no output."""
    return _run(root, arguments, stdin, may_fail, index_file=index_file)[0]


def log(root: str, *arguments: str, stdin: bytes = b"", may_fail: bool = False) -> bytes:
    """Run `git log` so that it prints the same under any settings."""
    return run(root, "log", *PLAIN_LOG, *arguments, stdin=stdin, may_fail=may_fail)


def _run(
    root: str,
    arguments: Sequence[str],
    stdin: bytes = b"",
    may_fail: bool = False,
    *,
    settings: Sequence[str] = (),
    index_file: str | None = None,
) -> tuple[bytes, bytes]:
    import subprocess

    environment = safe_environment()
    if index_file:
        environment.update(GIT_INDEX_FILE=index_file)
    command = ["git", "-C", root, *(word for setting in settings for word in ("-c", setting)), *arguments]
    try:
        done = subprocess.run(command, input=stdin, capture_output=True, env=environment)
    except OSError as error:
        raise cannot_run(error) from error
    if done.returncode == 0:
        return done.stdout, done.stderr
    if may_fail:
        return b"", b""
    raise StorageError("git_failed", f"git {arguments[0]} failed: {os.fsdecode(done.stderr).strip()}")


def safe_environment() -> dict[str, str]:
    environment = {key: value for key, value in os.environ.items() if key not in _REDIRECTING_VARIABLES}
    # A partial clone would otherwise fetch missing objects over the network.
    environment.update(GIT_OPTIONAL_LOCKS="0", GIT_NO_LAZY_FETCH="1", GIT_ALLOW_PROTOCOL="none")
    # Some of git's warnings are read, so they must not be translated.
    environment.update(LANGUAGE="en")
    return environment


def cannot_run(error: OSError) -> StorageError:
    return StorageError("no_git", f"Cannot run git: {error.strerror}. Install it, or mend PATH.")


def listed_files(root: str) -> list[str]:
    """Tracked files, and untracked ones that are not ignored.

    A nested repository appears as one entry, and so does a folder that git could not open.
    """
    listed, warnings = _run(root, ("ls-files", "-z", "--cached", "--others", "--exclude-standard"))
    return _paths(listed) + re.findall(r"could not open directory '(.*/)': ", os.fsdecode(warnings))


def may_skip_files(git_dir: str) -> bool:
    """False only if no file has the skip-worktree bit. This runs no git process."""
    try:
        with open(f"{git_dir}/index", "rb", buffering=0) as file:
            header = file.read(8)
        # Version 2 of the index has no room for the bit. A split index keeps most entries in another file.
        return header != b"DIRC\0\0\0\2" or any(name.startswith("sharedindex.") for name in os.listdir(git_dir))
    except OSError:
        return False


def skip_worktree_files(root: str) -> dict[str, str]:
    """The regular files that git does not look for on disk, with their staged blobs."""
    # Otherwise git hides the bit of a file for as long as that is on disk, though its index stays the same.
    listed, _ = _run(root, ("ls-files", "-z", "-t", "--stage"), settings=["sparse.expectFilesOutsideOfPatterns=true"])
    pairs = (entry.split("\t", 1) for entry in _paths(listed) if entry.startswith("S 100"))
    return {path: about.split()[2] for about, path in pairs}


def attributes(
    root: str, names: Sequence[str], paths: Collection[str], attribute_files: Mapping[str, str] | None = None
) -> dict[str, dict[str, str]] | None:
    """Each path that has any of these attributes, with their values. None if git cannot tell.

    `attribute_files` maps paths to blobs, and stands in for the checkout's own `.gitattributes` files.
    """
    request = b"".join(os.fsencode(f"./{path}") + b"\0" for path in paths)
    question = ("check-attr", "-z", "--stdin", *names)
    # Git would not read the attribute files outside a sparse checkout's cone.
    settings = ("core.sparseCheckout=false", "core.splitIndex=false", "core.fsmonitor=", f"core.hooksPath={os.devnull}")
    try:
        if attribute_files is None:
            answer, _ = _run(root, question, request, settings=settings)
        else:
            from tempfile import TemporaryDirectory

            entries = b"".join(os.fsencode(f"100644 {blob}\t{path}\0") for path, blob in attribute_files.items())
            with TemporaryDirectory() as folder:
                scratch = f"{folder}/index"
                _run(root, ("update-index", "-z", "--index-info"), entries, settings=settings, index_file=scratch)
                answer, _ = _run(root, (*question, "--cached"), request, settings=settings, index_file=scratch)
    except StorageError:
        return None
    found: dict[str, dict[str, str]] = {}
    fields = iter(_paths(answer))
    for path, name, value in zip(fields, fields, fields, strict=True):
        if value not in ("unspecified", "unset"):
            found.setdefault(path.removeprefix("./"), {})[name] = value
    return found


def filter_drivers(root: str) -> set[str]:
    """The names of the filters for which the settings give a program."""
    keys = run(
        root, "config", "-z", "--name-only", "--get-regexp", r"^filter\..*\.(clean|smudge|process)$", may_fail=True
    )
    return {key.removeprefix("filter.").rpartition(".")[0] for key in _paths(keys)}


def ignored(root: str, paths: Iterable[str]) -> set[str]:
    """Those that an ignore rule matches, tracked or not."""
    request = b"".join(os.fsencode(f"./{path}") + b"\0" for path in paths)
    answer = run(root, "check-ignore", "--no-index", "-z", "--stdin", stdin=request, may_fail=True)
    return {path.removeprefix("./") for path in _paths(answer)}


def rule_files(root: str) -> list[str]:
    """The files outside the working tree that decide what git ignores. They need not exist."""
    own = run(root, "rev-parse", *(f for name in ("info/exclude", "config") for f in ("--git-path", name)))
    settings = os.path.join(os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config"), "git")
    chosen = run(root, "config", "--path", "core.excludesFile", may_fail=True)
    origins = _paths(run(root, "config", "--list", "--name-only", "--show-origin", "-z", may_fail=True))[::2]
    included = (origin.removeprefix("file:") for origin in origins if origin.startswith("file:"))
    usual = (f"{settings}/ignore", f"{settings}/config", os.path.expanduser("~/.gitconfig"))
    return sorted({os.path.join(root, path) for path in (*os.fsdecode(own + chosen).splitlines(), *included, *usual)})


def head(root: str) -> str | None:
    return run(root, "rev-parse", "--quiet", "--verify", "HEAD", may_fail=True).decode().strip() or None


def commit_named(root: str, revision: str) -> str | None:
    wanted = ("rev-parse", "--quiet", "--verify", "--end-of-options", f"{revision}^{{commit}}")
    return run(root, *wanted, may_fail=True).decode().strip() or None


def fork_point(root: str, commit: str) -> str | None:
    """The latest commit that HEAD and this one have in common."""
    return run(root, "merge-base", commit, "HEAD", may_fail=True).decode().strip() or None


def uncommitted_files(root: str) -> list[str]:
    """Files that differ from HEAD, deleted and untracked ones included."""
    status = run(root, "status", "--porcelain", "-z", "--no-renames", "-uall", "--ignore-submodules")
    return [entry[3:] for entry in _paths(status)]


def files_changed_since(root: str, commit: str) -> list[str]:
    """Tracked files that may differ between `commit` and the working tree."""
    return _paths(run(root, "diff-index", "-z", "--name-only", "--ignore-submodules", commit, "--"))


def tree(root: str, commit: str) -> dict[str, str] | None:
    """Map the commit's regular files to their blobs. None if this clone lacks the commit, or any of its folders."""
    if not is_object_id(commit):
        return None
    try:
        return _regular_files(run(root, "ls-tree", "-r", "-z", commit))
    except StorageError:
        return None


def _regular_files(listing: bytes) -> dict[str, str]:
    pairs = (entry.split("\t", 1) for entry in _paths(listing) if entry.startswith("100"))
    return {path: about.rpartition(" ")[2] for about, path in pairs}


def blobs_at(root: str, commit: str, paths: Collection[str]) -> dict[str, str]:
    """The blobs that a commit has for these regular files. Other files may be listed too."""
    named = [f":(literal){path}" for path in paths] if len(paths) <= MOST_PATHS_NAMED else []
    return _regular_files(run(root, "ls-tree", "-r", "-z", commit, "--", *named, may_fail=True))


def missing_objects(root: str, ids: Collection[str]) -> set[str]:
    """Those of the objects that this clone lacks."""
    answer = _cat_file(root, "--batch-check", ids)
    present = {line.split()[0] for line in answer.decode().splitlines() if not line.endswith(" missing")}
    return set(ids) - present


def blobs(root: str, ids: Sequence[str]) -> dict[str, bytes]:
    """Read many blobs through one process. Those that git lacks are left out."""
    output = _cat_file(root, "--batch", ids)
    found = {}
    position = 0
    while position < len(output):
        header_end = output.index(b"\n", position)
        blob, _, *size = output[position:header_end].split()
        position = header_end + 1
        if size:
            found[blob.decode()] = output[position : position + int(size[0])]
            position += int(size[0]) + 1
    return found


def _cat_file(root: str, mode: str, ids: Iterable[str]) -> bytes:
    """In a partial clone, git dies at the first object that it may not fetch. It is then asked for the others alone."""
    wanted = {each: f"{each}\n".encode() for each in ids if is_object_id(each)}
    if not wanted:
        return b""
    request = b"".join(wanted.values())
    if answer := run(root, "cat-file", mode, stdin=request, may_fail=True):
        return answer
    # Unlike `cat-file`, this passes over what is missing. The filter keeps it from listing a commit's files.
    options = ("--objects", "--no-walk", "--filter=tree:0", "--missing=allow-any", "--ignore-missing")
    listed = run(root, "rev-list", *options, "--no-object-names", "--stdin", stdin=request, may_fail=True)
    request = b"".join(wanted.get(each, b"") for each in listed.decode().split())
    return run(root, "cat-file", mode, stdin=request, may_fail=True) if request else b""


def is_object_id(text: str) -> bool:
    """Ids arrive from stored data, and must never be read by git as options."""
    return re.fullmatch(r"[0-9a-f]{40}|[0-9a-f]{64}", text) is not None


def _paths(output: bytes) -> list[str]:
    return os.fsdecode(output).split("\0")[:-1]
