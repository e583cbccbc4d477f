"""Other words that a note may use for a word of the question: its synonyms, its other forms, its abbreviations."""

from __future__ import annotations

import re
from functools import cache

import apsw

from myc.workspace.search.terms import TOKENIZER

# A shorter start is shared by too many unrelated words.
_SHORTEST_START = 4
_LONGEST_WORD = 24

# The forms of one word that stripping an ending does not bring together.
_FORMS = """
go went gone, buy bought, build built, write wrote written, run ran, take took taken, make made, give gave given
find found, begin began begun, break broke broken, bring brought, catch caught, choose chose chosen, come came
draw drew drawn, drive drove driven, fall fell fallen, feel felt, forget forgot forgotten, freeze froze frozen
grow grew grown, hang hung, hear heard, hide hid hidden, hold held, keep kept, know knew known, lead led, leave left
lose lost, mean meant, meet met, pay paid, say said, see saw seen, sell sold, send sent, show shown, sleep slept
speak spoke spoken, spend spent, stick stuck, teach taught, tell told, think thought, throw threw thrown, win won
bind bound, override overrode overridden, rebuild rebuilt, overwrite overwrote overwritten, add added adding
child children, person people, index indices, vertex vertices, matrix matrices
"""
# Words that programmers use for one thing. A hyphen joins the words of a phrase.
_SYNONYMS = """
delete remove erase purge drop unset, create add insert, change modify edit alter mutate update
start begin launch boot, stop halt terminate kill shutdown abort, finish complete end done, fetch retrieve download
save store persist, send submit transmit, show display render, check verify validate, choose pick select
allow permit accept, reject refuse deny forbid block, skip ignore bypass omit, keep preserve retain
replace override overwrite, disable turn-off switch-off, enable turn-on switch-on, find search lookup look-up
detect guess infer sniff, sort order, merge combine join, split divide, copy clone duplicate, convert transform cast
compute calculate, raise throw, error exception failure fail crash, bug defect fault, warn warning alert
retry again attempt, hang stall freeze stuck deadlock, timeout time-out time-limit deadline
expire expiry ttl lifetime, wait delay sleep pause, slow sluggish latency performance, fast quick speed performance
large big huge, small tiny, twice double duplicate, wrong incorrect invalid bad, missing absent lost disappear vanish
empty blank, old stale outdated obsolete legacy, limit cap maximum max quota, minimum min, size length, number count
throttle rate-limit, memory ram heap, login log-in signin sign-in authenticate authentication
logout log-out signout sign-out, register signup sign-up, password passphrase credential secret
permission privilege authorization access, ssl tls https, cert certificate, user account customer
admin administrator superuser, email e-mail mail, picture image photo, money currency price amount
payment charge billing, folder directory dir, database db sql, postgres postgresql, kubernetes k8s
url uri link address, setting configuration config option, environment env, argument arg parameter param
function method, callback hook handler, string str text, integer int, dictionary dict map, list array, null none nil
boolean bool, message msg, context ctx, library package dependency, upgrade bump, release ship deploy publish
production prod, development dev, temporary temp tmp, connection socket, host server, endpoint route, job task worker
concurrent parallel thread race, lock mutex, schedule cron periodic, cache memoize, encoding charset, character char
body payload, response reply, timezone time-zone tz, flaky intermittent, mock stub fake, documentation docs
javascript js, typescript ts, app application, id identifier, precedence priority, rollback roll-back revert undo
deploy deployment, variable var, slash separator, translation i18n locale, color colour
"""
# A question names the kind of thing, and its answer the one that was chosen. It does not work the other way round.
_EXAMPLES = {
    ("database", "databases", "db"): "sqlite postgres postgresql mysql mariadb mongodb dynamodb",
    ("timezone", "timezones"): "utc gmt",
    ("encoding", "charset"): "utf ascii unicode",
    ("currency", "money"): "cents euro dollar",
}


def related_to(word: str) -> str | None:
    """An FTS5 expression for the words that may stand for this one, which is in lower case."""
    if not (word.isascii() and word.isalnum()) or len(word) > _LONGEST_WORD:
        return None
    groups = _groups().execute("SELECT words FROM groups(?)", [f'"{word}"'])
    found = [f'"{other}"' for (group,) in groups for other in group.split()]
    found += [f'"{other}"' for kind, examples in _EXAMPLES.items() if word in kind for other in examples.split()]
    if word.isalpha():
        # `config` for `configuration`, and the other way round.
        found += [f'"{word[:length]}"' for length in range(_SHORTEST_START, len(word) - 2)]
        if len(re.sub("(ing|ed|es|ly|e|s)$", "", word)) >= _SHORTEST_START:
            found.append(f'"{word}"*')
    return f"({' OR '.join(dict.fromkeys(found))})" if found else None


@cache
def _groups() -> apsw.Connection:
    """A table of their own lets SQLite strip their endings, just as it does those of the notes."""
    connection = apsw.Connection(":memory:")
    connection.execute(f"CREATE VIRTUAL TABLE groups USING fts5 (single, words UNINDEXED, tokenize = '{TOKENIZER}')")
    groups = [group.split() for group in re.split("[,\n]", _FORMS + _SYNONYMS)]
    rows = [(" ".join(word for word in group if "-" not in word), " ".join(group)) for group in groups if group]
    with connection:
        connection.executemany("INSERT INTO groups VALUES (?, ?)", rows)
    return connection
