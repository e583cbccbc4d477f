"""The tables of one checkout's notes, anchors and links. `deriving.py` fills them."""

from myc.workspace.search.terms import TOKENIZER

# Raise this when a deriver or the search terms change. A change of the tables is noticed by itself.
VERSION = 4
_WORDS_ONLY = f"content = '', contentless_delete = 1, tokenize = '{TOKENIZER}'"
SCHEMA = f"""
-- `id` changes whenever the tables start afresh.
CREATE TABLE view (id TEXT NOT NULL, revision INTEGER NOT NULL);
INSERT INTO view VALUES ('', 0);

CREATE TABLE notes (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    text TEXT NOT NULL,
    private INTEGER NOT NULL,
    retracted INTEGER NOT NULL,
    created TEXT NOT NULL,
    updated TEXT NOT NULL,
    kind TEXT NOT NULL,
    priority INTEGER NOT NULL,
    tags TEXT NOT NULL,
    session TEXT,
    pending INTEGER NOT NULL,
    -- When its text was written, in seconds.
    written INTEGER NOT NULL,
    -- See `repeats.py`.
    fingerprint INTEGER NOT NULL,
    other_code TEXT,
    private_edit INTEGER NOT NULL,
    depends_on_code INTEGER NOT NULL,
    -- NULL if it counts here. Otherwise 'branch' if another ref carries it, and 'nowhere' if none does any more.
    away TEXT,
    -- See `liveness.py`.
    live INTEGER NOT NULL DEFAULT FALSE,
    -- Rises whenever any note's text or liveness changes, so that vectors can follow.
    revision INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX notes_by_fingerprint ON notes (fingerprint);
CREATE INDEX notes_by_revision ON notes (revision, live);
CREATE INDEX notes_by_importance ON notes (priority, kind, written DESC, number DESC) WHERE live;
CREATE INDEX notes_out_of_use ON notes (away, pending, retracted) WHERE NOT live;
CREATE INDEX notes_of_sessions ON notes (session) WHERE live AND session IS NOT NULL;
CREATE INDEX notes_that_depend_on_code ON notes (id) WHERE depends_on_code;

-- The words of the live notes, and of those that are away and not retracted.
CREATE VIRTUAL TABLE note_terms USING fts5 (terms, {_WORDS_ONLY});
CREATE VIRTUAL TABLE away_terms USING fts5 (terms, {_WORDS_ONLY});
-- The words of each anchor's code, and of all the code of each live note. See `code_words.py`.
CREATE TABLE anchor_words (anchor TEXT PRIMARY KEY, address TEXT NOT NULL, body TEXT NOT NULL);
CREATE VIRTUAL TABLE code_terms USING fts5 (address, body, {_WORDS_ONLY});

CREATE TABLE links (id TEXT PRIMARY KEY, source TEXT NOT NULL, target TEXT NOT NULL, kind TEXT NOT NULL);
CREATE INDEX links_by_source ON links (source);
CREATE INDEX links_by_target ON links (target);
-- A session's own note supersedes a project's note for that session alone.
CREATE TABLE superseded_in_session (note INTEGER, session TEXT, PRIMARY KEY (note, session)) WITHOUT ROWID;

CREATE TABLE anchors (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    note TEXT NOT NULL,
    removed INTEGER NOT NULL,
    -- The file that it was last confirmed in.
    path BLOB,
    -- Whether that is a folder or a glob.
    is_area INTEGER NOT NULL,
    -- Those that count here, as JSON. An anchor of another branch has none.
    confirmations TEXT NOT NULL,
    -- The confirmation whose code was here when it was last judged. Kept only if the note depends on its code.
    present TEXT,
    -- The note's or task's part in whether the anchor is judged. See `OwnerState`.
    owner_state TEXT NOT NULL DEFAULT 'resting',
    -- The view's revision when it, or its note or task, last changed.
    revision INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX anchors_by_path ON anchors (path);
CREATE INDEX anchors_on_areas ON anchors (number) WHERE is_area;
CREATE INDEX anchors_by_note ON anchors (note);
CREATE INDEX anchors_by_revision ON anchors (revision)
"""
CLEAR = """
DELETE FROM notes; DELETE FROM links; DELETE FROM superseded_in_session; DELETE FROM anchors;
INSERT INTO note_terms (note_terms) VALUES ('delete-all'); INSERT INTO away_terms (away_terms) VALUES ('delete-all');
DELETE FROM anchor_words; INSERT INTO code_terms (code_terms) VALUES ('delete-all');
UPDATE view SET id = lower(hex(randomblob(8))), revision = 0
"""


class OwnerState:
    ACTIVE = "active"
    # The note was retracted for some of its code. It comes back where other code is present.
    DORMANT = "dormant"
    # A closed task, or a note that is not here. Either may come back, so the anchor's evidence is kept.
    RESTING = "resting"
    RETRACTED = "retracted"
