"""The stored format. A released migration is never edited: a change is a new one at the end."""

from myc.workspace.terms import TOKENIZER

MIGRATIONS = (
    f"""
    CREATE TABLE replica (id TEXT NOT NULL, clock INTEGER NOT NULL);
    INSERT INTO replica VALUES (lower(hex(randomblob(8))), 0);

    -- The log. `sequence` is the order of arrival here, and means nothing on another replica.
    CREATE TABLE operations (
        sequence INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        replica TEXT NOT NULL,
        clock INTEGER NOT NULL,
        version INTEGER NOT NULL,
        time TEXT NOT NULL,
        entity TEXT NOT NULL,
        item TEXT NOT NULL,
        fields TEXT NOT NULL,
        private INTEGER NOT NULL
    );
    CREATE INDEX operations_by_item ON operations (item);

    -- The rest is derived from the log.
    CREATE TABLE notes (
        number INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        text TEXT NOT NULL,
        private INTEGER NOT NULL,
        retracted INTEGER NOT NULL,
        created TEXT NOT NULL,
        updated TEXT NOT NULL
    );
    CREATE VIRTUAL TABLE note_terms USING fts5 (terms, content = '', contentless_delete = 1, tokenize = '{TOKENIZER}');

    CREATE TABLE anchors (
        number INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        note TEXT NOT NULL,
        removed INTEGER NOT NULL,
        -- The sequence of the last operation on it.
        revision INTEGER NOT NULL
    );
    CREATE INDEX anchors_by_note ON anchors (note);
    CREATE INDEX anchors_by_revision ON anchors (revision)
    """,
)
