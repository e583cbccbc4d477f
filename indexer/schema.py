"""The index's tables. After any change to them, existing indexes are built again."""

SCHEMA = """
CREATE TABLE state (epoch TEXT NOT NULL, generation INTEGER NOT NULL);
INSERT INTO state VALUES (hex(randomblob(8)), 0);

-- Paths are bytes, because a file's name need not be valid UTF-8.
CREATE TABLE files (
    id INTEGER PRIMARY KEY,
    path BLOB NOT NULL UNIQUE,
    stamp INTEGER NOT NULL,
    language TEXT,
    family TEXT,
    content TEXT,
    problem TEXT,
    -- Whether its bytes are not Unicode, so that their encoding had to be assumed.
    is_assumed INTEGER NOT NULL DEFAULT FALSE
);
CREATE INDEX files_assumed ON files (path) WHERE is_assumed;
CREATE INDEX files_with_problems ON files (id) WHERE problem IS NOT NULL;

-- The files that git does not look for on disk. See `sparse.py`.
CREATE TABLE sparse_files (
    path BLOB PRIMARY KEY,
    blob TEXT NOT NULL,
    is_excluded INTEGER NOT NULL,
    family TEXT
) WITHOUT ROWID;

-- The generation in which each path last appeared, changed or went.
CREATE TABLE changes (path BLOB PRIMARY KEY, generation INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX changes_by_generation ON changes (generation);

-- Whether each version of a file that was ever met could be parsed. Anchors need the old ones too.
CREATE TABLE trials (
    language TEXT,
    content TEXT,
    passed INTEGER NOT NULL,
    PRIMARY KEY (language, content)
) WITHOUT ROWID;
CREATE INDEX trials_failed ON trials (passed) WHERE NOT passed;

-- Each parsed file's packed `FileSummary`, with the names under which `mentions` lists the file.
CREATE TABLE summaries (file INTEGER PRIMARY KEY, data BLOB NOT NULL, mentions TEXT NOT NULL);
CREATE TABLE mentions (name TEXT, file INTEGER, PRIMARY KEY (name, file)) WITHOUT ROWID;

-- The packed `FileSummary` of each standard library that is outlined, once a file of its family has been indexed.
CREATE TABLE libraries (family TEXT PRIMARY KEY, data BLOB NOT NULL);

-- The file, the qualified name, the signature and the occurrence make up a `DefinitionId`.
CREATE TABLE symbols (
    file INTEGER,
    position INTEGER,
    name TEXT NOT NULL,
    qualified_name TEXT NOT NULL,
    kind TEXT NOT NULL,
    start INTEGER NOT NULL,
    end INTEGER NOT NULL,
    signature TEXT NOT NULL,
    occurrence INTEGER NOT NULL,
    PRIMARY KEY (file, position)
) WITHOUT ROWID;
CREATE INDEX symbols_by_name ON symbols (name)
"""
