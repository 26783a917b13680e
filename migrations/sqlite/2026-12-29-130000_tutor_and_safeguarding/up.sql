-- The turns that the session has gained beyond max_turns: {total, for_notices}. Null for none.
ALTER TABLE chat_sessions ADD COLUMN extra_turns TEXT;

-- The teacher's words to the tutor: {guidance, misconceptions}. Null for none.
ALTER TABLE chat_sessions ADD COLUMN teachers_notes TEXT;

-- What the tutor made of each student message that it answered.
CREATE TABLE diagnoses (
    session_id  TEXT NOT NULL REFERENCES chat_sessions (id),
    turn_number INTEGER NOT NULL,
    diagnosis   TEXT NOT NULL,
    PRIMARY KEY (session_id, turn_number)
) STRICT;

-- How each model did on the control answers.
CREATE TABLE model_tests (
    -- A hash of the model's address and name, the diagnosis prompt and the controls.
    fingerprint TEXT PRIMARY KEY NOT NULL,
    result      TEXT NOT NULL
) STRICT;

CREATE TABLE concerns (
    id              TEXT PRIMARY KEY NOT NULL,
    session_id      TEXT NOT NULL REFERENCES chat_sessions (id),
    -- As the message gave it. That of a refused message can be any number.
    turn_number     INTEGER NOT NULL,
    kind            TEXT NOT NULL,
    found_by        TEXT NOT NULL,
    raised_at       TEXT NOT NULL,
    acknowledged_at TEXT,
    acknowledged_by TEXT,
    note            TEXT,
    -- When the channels are next told, and how often they have been. A session's open concerns
    -- share both values. The time is null once the concern is acknowledged.
    notify_at       TEXT,
    notifications   INTEGER NOT NULL,
    -- The text of a message that the session refused, and so has no row in chat_messages.
    refused_text    TEXT
) STRICT;

CREATE INDEX concerns_by_session ON concerns (session_id);
CREATE INDEX open_concerns ON concerns (notify_at) WHERE notify_at IS NOT NULL;
