-- One registration of Organizer at a site. A site that registers twice has two.
CREATE TABLE lti_platforms (
    issuer         TEXT NOT NULL,
    client_id      TEXT NOT NULL,
    deployment_ids JSONB NOT NULL,
    auth_url       TEXT NOT NULL,
    token_url      TEXT NOT NULL,
    keys_url       TEXT NOT NULL,
    created_at     TIMESTAMPTZ NOT NULL,
    PRIMARY KEY (issuer, client_id)
);

-- What lasts a while, by its hash: invitations, teachers' passes, and nonces that are spent.
CREATE TABLE lti_tickets (
    hash       TEXT PRIMARY KEY NOT NULL,
    -- A pass's teacher, in the form of a student_id.
    holder     TEXT,
    pass       JSONB,
    expires_at TIMESTAMPTZ NOT NULL
);

CREATE INDEX lti_tickets_by_end ON lti_tickets (expires_at);
CREATE INDEX lti_tickets_by_holder ON lti_tickets (holder) WHERE holder IS NOT NULL;

-- What a teacher entered by deep linking. The site keeps only the id, in its link.
CREATE TABLE lti_drafts (
    id        UUID PRIMARY KEY NOT NULL,
    issuer    TEXT NOT NULL,
    course_id TEXT NOT NULL,
    author    TEXT,
    plan      JSONB NOT NULL
);

-- One link in one course, from its first launch on.
CREATE TABLE lti_activities (
    id           UUID PRIMARY KEY NOT NULL,
    issuer       TEXT NOT NULL,
    course_id    TEXT NOT NULL,
    link_id      TEXT NOT NULL,
    -- These five are as the latest launch gave them.
    client_id    TEXT NOT NULL,
    course_title TEXT,
    title        TEXT,
    description  TEXT,
    line_item    TEXT,
    draft_id     UUID REFERENCES lti_drafts (id),
    author       TEXT,
    plan         JSONB,
    -- The plan's own, apart from its long texts, since the end of a session reads it.
    is_scored    BOOLEAN NOT NULL,
    -- The plan came from another course, so only its author is shown the expected answer.
    is_borrowed  BOOLEAN NOT NULL,
    UNIQUE (issuer, course_id, link_id)
);

CREATE INDEX lti_activities_by_draft ON lti_activities (draft_id) WHERE draft_id IS NOT NULL;

-- The activity that launched the session. Null for any other.
ALTER TABLE chat_sessions ADD COLUMN activity_id UUID REFERENCES lti_activities (id);

-- No launch leads to this session any more, as after a teacher has let the student start again.
ALTER TABLE chat_sessions ADD COLUMN is_set_aside BOOLEAN NOT NULL DEFAULT FALSE;

CREATE INDEX chat_sessions_by_activity ON chat_sessions (activity_id) WHERE activity_id IS NOT NULL;
