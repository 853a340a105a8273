-- What readers query. These five tables are written only from the change feed.

CREATE TABLE IF NOT EXISTS stories (
    id     INTEGER PRIMARY KEY,
    title  TEXT NOT NULL,
    frozen INTEGER NOT NULL DEFAULT FALSE
);

-- The tracker forgets an id some time after its story froze, so the id alone is not a key.
CREATE TABLE IF NOT EXISTS articles (
    story     INTEGER NOT NULL REFERENCES stories,
    id        TEXT NOT NULL,
    title     TEXT NOT NULL,
    source    TEXT,
    url       TEXT,
    published INTEGER,
    copy_of   TEXT,
    PRIMARY KEY (story, id)
);

-- Where a link to a story that was merged away should lead.
CREATE TABLE IF NOT EXISTS aliases (
    id    INTEGER PRIMARY KEY,
    story INTEGER NOT NULL REFERENCES stories ON DELETE CASCADE
);
CREATE INDEX IF NOT EXISTS aliases_by_story ON aliases (story);

-- Each story's place in its storyline, for as long as the tracker remembers the story.
CREATE TABLE IF NOT EXISTS episodes (
    story     INTEGER PRIMARY KEY REFERENCES stories ON DELETE CASCADE,
    storyline INTEGER NOT NULL,
    follows   INTEGER REFERENCES episodes ON DELETE SET NULL
);
CREATE INDEX IF NOT EXISTS episodes_by_storyline ON episodes (storyline);
CREATE INDEX IF NOT EXISTS episodes_by_follows ON episodes (follows);

-- Where a link to a storyline that was merged away should lead.
CREATE TABLE IF NOT EXISTS storyline_aliases (
    id        INTEGER PRIMARY KEY,
    storyline INTEGER NOT NULL
);
CREATE INDEX IF NOT EXISTS storyline_aliases_by_storyline ON storyline_aliases (storyline);

-- What the tracker is rebuilt from: the last checkpoint, and the calls since.

CREATE TABLE IF NOT EXISTS checkpoint (
    id       INTEGER PRIMARY KEY CHECK (id = 1),
    snapshot BLOB NOT NULL
);

CREATE TABLE IF NOT EXISTS calls (
    number INTEGER PRIMARY KEY,
    call   TEXT NOT NULL
);

-- The tracker's model id when the log was written. Only that model gives the same changes again.
CREATE TABLE IF NOT EXISTS model (
    id    INTEGER PRIMARY KEY CHECK (id = 1),
    model TEXT NOT NULL
);

-- How many calls and changes have ever been committed.
CREATE TABLE IF NOT EXISTS position (
    id      INTEGER PRIMARY KEY CHECK (id = 1),
    calls   INTEGER NOT NULL,
    changes INTEGER NOT NULL
);
INSERT OR IGNORE INTO position VALUES (1, 0, 0);
