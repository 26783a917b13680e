-- Ids are lower-case UUIDs. Times are RFC 3339 in UTC with six decimals, so they sort as text.
-- In all outside text, also inside JSON, NUL is stored as U+FDD0 '0' and U+FDD0 is doubled.
-- An IN of more than two values would build a temporary table for each row that is written.

CREATE TABLE chat_sessions (
    id                     TEXT PRIMARY KEY NOT NULL,
    mode                   TEXT NOT NULL,
    status                 TEXT NOT NULL
        CHECK (status IN ('active', 'abandoned') OR status IN ('completed', 'export_failed')
            OR status = 'exported'),
    locale                 TEXT NOT NULL,
    max_turns              INTEGER,
    interactions_remaining INTEGER CHECK (interactions_remaining BETWEEN 0 AND max_turns),
    student_messages       INTEGER NOT NULL,
    -- Turns with a tutor message and an empty student slot.
    overtaken_turns        INTEGER NOT NULL,
    flagged                INTEGER NOT NULL,
    retry_count            INTEGER NOT NULL,
    created_at             TEXT NOT NULL,
    last_activity_at       TEXT NOT NULL,
    completed_at           TEXT,
    exported_at            TEXT,
    persona                TEXT NOT NULL,
    student_id             TEXT NOT NULL,
    student_external_id    TEXT,
    student_name           TEXT,
    student_email          TEXT,
    chapter_id             TEXT,
    chapter_title          TEXT,
    course_id              TEXT,
    question_id            TEXT,
    question_text          TEXT,
    expected_answer        TEXT,
    chapter_content        TEXT
) STRICT;

-- No index holds a column that every save changes.
CREATE INDEX chat_sessions_by_age ON chat_sessions (created_at, id);
CREATE INDEX chat_sessions_by_status ON chat_sessions (status, created_at);
CREATE INDEX chat_sessions_by_student ON chat_sessions (student_id);
CREATE INDEX chat_sessions_by_chapter ON chat_sessions (chapter_id) WHERE chapter_id IS NOT NULL;
CREATE INDEX chat_sessions_by_course ON chat_sessions (course_id) WHERE course_id IS NOT NULL;

CREATE TABLE chat_messages (
    id             TEXT PRIMARY KEY NOT NULL,
    session_id     TEXT NOT NULL REFERENCES chat_sessions (id),
    turn_number    INTEGER NOT NULL CHECK (turn_number >= 1),
    role           TEXT NOT NULL CHECK (role IN ('student', 'tutor')),
    created_at     TEXT NOT NULL,
    ai_probability REAL CHECK (ai_probability BETWEEN 0 AND 1),
    ai_verdict     TEXT,
    ai_confidence  TEXT,
    flags          TEXT,
    metrics        TEXT,
    metadata       TEXT,
    content        TEXT NOT NULL,
    UNIQUE (session_id, turn_number, role)
) STRICT;

CREATE TRIGGER chat_messages_are_never_edited
BEFORE UPDATE OF id, session_id, turn_number, role, created_at, content ON chat_messages
BEGIN
    SELECT RAISE(ABORT, 'a stored message cannot be edited');
END;

CREATE TABLE session_events (
    id         INTEGER PRIMARY KEY,
    session_id TEXT NOT NULL REFERENCES chat_sessions (id),
    at         TEXT NOT NULL,
    type       TEXT NOT NULL,
    actor      TEXT NOT NULL,
    data       TEXT NOT NULL
) STRICT;

CREATE INDEX session_events_by_session ON session_events (session_id);

CREATE TABLE export_queue (
    id               TEXT PRIMARY KEY NOT NULL,
    session_id       TEXT NOT NULL REFERENCES chat_sessions (id),
    destination      TEXT NOT NULL,
    status           TEXT NOT NULL
        CHECK (status IN ('pending', 'processing') OR status IN ('failed', 'delivered')
            OR status IN ('dead', 'cancelled')),
    retry_count      INTEGER NOT NULL,
    -- How often the row was ever claimed. It tells a late result from the present holder's.
    claims           INTEGER NOT NULL,
    next_retry_at    TEXT,
    lease_expires_at TEXT,
    not_before       TEXT,
    queued_at        TEXT NOT NULL,
    created_at       TEXT NOT NULL,
    last_error       TEXT,
    receipt          TEXT,
    payload          TEXT,
    UNIQUE (session_id, destination),
    CHECK ((next_retry_at IS NOT NULL) = (status IN ('pending', 'failed'))),
    CHECK ((lease_expires_at IS NOT NULL) = (status = 'processing'))
) STRICT;

-- Finished rows are in neither of the first two, so polling does not slow as they pile up.
CREATE INDEX export_queue_due ON export_queue (destination, next_retry_at)
    WHERE next_retry_at IS NOT NULL;
CREATE INDEX export_queue_leased ON export_queue (lease_expires_at)
    WHERE lease_expires_at IS NOT NULL;
CREATE INDEX export_queue_by_status ON export_queue (status, created_at);
CREATE INDEX export_queue_by_age ON export_queue (created_at, id);

CREATE TABLE export_destinations (
    name       TEXT PRIMARY KEY NOT NULL,
    paused     INTEGER NOT NULL,
    resumed_at TEXT
) STRICT;

CREATE TABLE api_keys (
    id         TEXT PRIMARY KEY NOT NULL,
    role       TEXT NOT NULL,
    name       TEXT,
    hash       TEXT NOT NULL UNIQUE,
    created_at TEXT NOT NULL,
    revoked_at TEXT
) STRICT;

-- Values that one node makes once and all nodes share.
CREATE TABLE shared_values (
    name  TEXT PRIMARY KEY NOT NULL,
    value TEXT NOT NULL
) STRICT;
