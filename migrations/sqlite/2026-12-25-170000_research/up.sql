-- What each turn of a research session decided, but for its artifact.
CREATE TABLE research_turns (
    session_id  TEXT NOT NULL REFERENCES chat_sessions (id),
    turn_number INTEGER NOT NULL,
    record      TEXT NOT NULL,
    PRIMARY KEY (session_id, turn_number)
) STRICT;

CREATE TABLE artifacts (
    session_id  TEXT NOT NULL REFERENCES chat_sessions (id),
    turn_number INTEGER NOT NULL,
    kind        TEXT NOT NULL,
    version     INTEGER NOT NULL CHECK (version >= 1),
    content     TEXT NOT NULL,
    PRIMARY KEY (session_id, turn_number),
    UNIQUE (session_id, kind, version)
) STRICT;

-- The cognitive model after each turn. The highest turn's is the session's.
CREATE TABLE observations (
    session_id      TEXT NOT NULL REFERENCES chat_sessions (id),
    turn_number     INTEGER NOT NULL,
    cognitive_model TEXT NOT NULL,
    PRIMARY KEY (session_id, turn_number)
) STRICT;

-- The passages that Memory searches. A message is added when a search first needs it.
CREATE TABLE memories (
    id          INTEGER PRIMARY KEY,
    session_id  TEXT NOT NULL REFERENCES chat_sessions (id),
    turn_number INTEGER NOT NULL,
    kind        TEXT NOT NULL,
    part        INTEGER NOT NULL,
    passage     TEXT NOT NULL,
    -- The passage's words, in lower case and without accents.
    words       TEXT NOT NULL,
    UNIQUE (session_id, turn_number, kind, part)
) STRICT;

CREATE VIRTUAL TABLE memory_index USING fts5 (session_id, words, content = memories, content_rowid = id);

-- Otherwise an erased student's words would stay in the index.
INSERT INTO memory_index (memory_index, rank) VALUES ('secure-delete', 1);

CREATE TRIGGER memories_are_indexed_as_they_come AFTER INSERT ON memories
BEGIN
    INSERT INTO memory_index (rowid, session_id, words) VALUES (NEW.id, NEW.session_id, NEW.words);
END;

CREATE TRIGGER memories_leave_the_index_as_they_go AFTER DELETE ON memories
BEGIN
    INSERT INTO memory_index (memory_index, rowid, session_id, words)
    VALUES ('delete', OLD.id, OLD.session_id, OLD.words);
END;
