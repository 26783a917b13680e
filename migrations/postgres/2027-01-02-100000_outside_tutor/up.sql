-- Who answers the session's turns: 'builtin' or 'external'.
ALTER TABLE chat_sessions ADD COLUMN tutor TEXT NOT NULL DEFAULT 'builtin';

-- The student messages with no reply, in active sessions of an outside tutor.
CREATE TABLE waiting_turns (
    message_id UUID PRIMARY KEY,
    session_id UUID NOT NULL REFERENCES chat_sessions (id),
    created_at TIMESTAMPTZ NOT NULL
);
CREATE INDEX waiting_turns_by_age ON waiting_turns (created_at, message_id);
CREATE INDEX waiting_turns_by_session ON waiting_turns (session_id);
