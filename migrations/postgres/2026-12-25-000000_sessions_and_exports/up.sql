-- In all outside text, also inside JSON, NUL is stored as U+FDD0 '0' and U+FDD0 is doubled.

CREATE TABLE chat_sessions (
    id                     UUID PRIMARY KEY,
    mode                   TEXT NOT NULL,
    status                 TEXT NOT NULL
        CHECK (status IN ('active', 'abandoned', 'completed', 'export_failed', 'exported')),
    locale                 TEXT NOT NULL,
    max_turns              INTEGER,
    interactions_remaining INTEGER CHECK (interactions_remaining BETWEEN 0 AND max_turns),
    student_messages       INTEGER NOT NULL,
    -- Turns with a tutor message and an empty student slot.
    overtaken_turns        INTEGER NOT NULL,
    flagged                BOOLEAN NOT NULL,
    retry_count            INTEGER NOT NULL,
    created_at             TIMESTAMPTZ NOT NULL,
    last_activity_at       TIMESTAMPTZ NOT NULL,
    completed_at           TIMESTAMPTZ,
    exported_at            TIMESTAMPTZ,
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
) WITH (fillfactor = 80);

-- No index holds a column that every save changes.
CREATE INDEX chat_sessions_by_age ON chat_sessions (created_at, id);
CREATE INDEX chat_sessions_by_status ON chat_sessions (status, created_at);
CREATE INDEX chat_sessions_by_student ON chat_sessions (student_id);
CREATE INDEX chat_sessions_by_chapter ON chat_sessions (chapter_id) WHERE chapter_id IS NOT NULL;
CREATE INDEX chat_sessions_by_course ON chat_sessions (course_id) WHERE course_id IS NOT NULL;

CREATE TABLE chat_messages (
    id             UUID PRIMARY KEY,
    session_id     UUID NOT NULL REFERENCES chat_sessions (id),
    turn_number    INTEGER NOT NULL CHECK (turn_number >= 1),
    role           TEXT NOT NULL CHECK (role IN ('student', 'tutor')),
    created_at     TIMESTAMPTZ NOT NULL,
    ai_probability DOUBLE PRECISION CHECK (ai_probability BETWEEN 0 AND 1),
    ai_verdict     TEXT,
    ai_confidence  TEXT,
    flags          JSONB,
    metrics        JSONB,
    metadata       JSONB,
    content        TEXT NOT NULL,
    UNIQUE (session_id, turn_number, role)
);

CREATE FUNCTION refuse_message_edit() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'a stored message cannot be edited';
END
$$;

CREATE TRIGGER chat_messages_are_never_edited
BEFORE UPDATE OF id, session_id, turn_number, role, created_at, content ON chat_messages
FOR EACH ROW EXECUTE FUNCTION refuse_message_edit();

CREATE TABLE session_events (
    id         BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    session_id UUID NOT NULL REFERENCES chat_sessions (id),
    at         TIMESTAMPTZ NOT NULL,
    type       TEXT NOT NULL,
    actor      TEXT NOT NULL,
    data       JSONB NOT NULL
);

CREATE INDEX session_events_by_session ON session_events (session_id, id);

CREATE TABLE export_queue (
    id               UUID PRIMARY KEY,
    session_id       UUID NOT NULL REFERENCES chat_sessions (id),
    destination      TEXT NOT NULL,
    status           TEXT NOT NULL
        CHECK (status IN ('pending', 'processing', 'failed', 'delivered', 'dead', 'cancelled')),
    retry_count      INTEGER NOT NULL,
    -- How often the row was ever claimed. It tells a late result from the present holder's.
    claims           INTEGER NOT NULL,
    next_retry_at    TIMESTAMPTZ,
    lease_expires_at TIMESTAMPTZ,
    not_before       TIMESTAMPTZ,
    queued_at        TIMESTAMPTZ NOT NULL,
    created_at       TIMESTAMPTZ NOT NULL,
    last_error       JSONB,
    receipt          JSONB,
    payload          JSONB,
    UNIQUE (session_id, destination),
    CHECK ((next_retry_at IS NOT NULL) = (status IN ('pending', 'failed'))),
    CHECK ((lease_expires_at IS NOT NULL) = (status = 'processing'))
);

-- Finished rows are in neither of the first two, so polling does not slow as they pile up.
CREATE INDEX export_queue_due ON export_queue (destination, next_retry_at)
    WHERE next_retry_at IS NOT NULL;
CREATE INDEX export_queue_leased ON export_queue (lease_expires_at)
    WHERE lease_expires_at IS NOT NULL;
CREATE INDEX export_queue_by_status ON export_queue (status, created_at);
CREATE INDEX export_queue_by_age ON export_queue (created_at, id);

CREATE TABLE export_destinations (
    name       TEXT PRIMARY KEY,
    paused     BOOLEAN NOT NULL,
    resumed_at TIMESTAMPTZ
);

CREATE TABLE api_keys (
    id         TEXT PRIMARY KEY,
    role       TEXT NOT NULL,
    name       TEXT,
    hash       TEXT NOT NULL UNIQUE,
    created_at TIMESTAMPTZ NOT NULL,
    revoked_at TIMESTAMPTZ
);

-- Values that one node makes once and all nodes share.
CREATE TABLE shared_values (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
