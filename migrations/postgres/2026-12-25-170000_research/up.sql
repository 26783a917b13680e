-- What each turn of a research session decided, but for its artifact.
CREATE TABLE research_turns (
    session_id  UUID NOT NULL REFERENCES chat_sessions (id),
    turn_number INTEGER NOT NULL,
    record      JSONB NOT NULL,
    PRIMARY KEY (session_id, turn_number)
);

CREATE TABLE artifacts (
    session_id  UUID NOT NULL REFERENCES chat_sessions (id),
    turn_number INTEGER NOT NULL,
    kind        TEXT NOT NULL,
    version     INTEGER NOT NULL CHECK (version >= 1),
    content     JSONB NOT NULL,
    PRIMARY KEY (session_id, turn_number),
    UNIQUE (session_id, kind, version)
);

-- The cognitive model after each turn. The highest turn's is the session's.
CREATE TABLE observations (
    session_id      UUID NOT NULL REFERENCES chat_sessions (id),
    turn_number     INTEGER NOT NULL,
    cognitive_model JSONB NOT NULL,
    PRIMARY KEY (session_id, turn_number)
);

-- The passages that Memory searches. A message is added when a search first needs it.
CREATE TABLE memories (
    id          BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    session_id  UUID NOT NULL REFERENCES chat_sessions (id),
    turn_number INTEGER NOT NULL,
    kind        TEXT NOT NULL,
    part        INTEGER NOT NULL,
    passage     TEXT NOT NULL,
    -- The passage's words, in lower case and without accents.
    words       TEXT NOT NULL,
    lexemes     TSVECTOR GENERATED ALWAYS AS (to_tsvector('simple', words)) STORED,
    UNIQUE (session_id, turn_number, kind, part)
);
