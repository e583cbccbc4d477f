"""Arguments that several commands take, so that they read and work alike in each."""

from myc.cli.command import Argument
from myc.memory.records import KINDS, PRIORITIES

TARGET_FORMS = "path:START-END, path:LINE, path::Qualified.name, a unique name, or a path"

TARGET = Argument("target", metavar="TARGET", offers=("definition",), help=TARGET_FORMS)
ANCHOR_TARGET = Argument(
    "target", metavar="TARGET", offers=("definition",), help=f"{TARGET_FORMS}; or a folder, or a glob in quotes"
)
ANCHORS = Argument(
    "--anchor",
    action="append",
    default=[],
    metavar="TARGET",
    offers=("definition",),
    help="the code, folder or glob that it is about; may be repeated",
)
KIND = Argument("--kind", choices=KINDS, help="a decision, or a plain note")
PRIORITY = Argument("--priority", type=int, choices=PRIORITIES, metavar="0-4", help="0 is the highest, and 2 the usual")
SESSION = Argument("--session", metavar="ID", help="the agent session that is asking (default: the host's)")
LEXICAL = Argument("--lexical", action="store_true", help="search by words alone, without loading the model")
NOT_SECRET = Argument("--not-secret", action="store_true", help="share text that only looks as if it might be a secret")
SINCE = Argument(
    "--since", metavar="REV", offers=("revision",), help="only what the change since this commit or branch caused"
)
CI_FORMAT = Argument(
    "--format", choices=("text", "github", "sarif"), default="text", help="annotations for CI, never cut"
)
DRY_RUN = Argument("--dry-run", action="store_true", help="show the changes, and make none")


def id_of(what: str, *kinds: str, name: str = "id") -> Argument:
    return Argument(name, metavar=name.upper(), offers=kinds, help=f"the id of {what}, or the start of it")
