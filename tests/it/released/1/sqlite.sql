-- A database as commit 68554ff wrote it, with sample data. Never change it to suit a later schema.
-- Replace http://platform.invalid with the platform's issuer, here and in sqlite.json, which has the
-- credentials and what that commit answered. The tool's RSA key is left out, so a start makes one.
PRAGMA journal_mode = WAL;
BEGIN;
PRAGMA defer_foreign_keys = ON;
CREATE TABLE __diesel_schema_migrations (
       version VARCHAR(50) PRIMARY KEY NOT NULL,
       run_on TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP
);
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
, is_trial INTEGER NOT NULL DEFAULT 0, with_analyst TEXT, activity_id TEXT REFERENCES lti_activities (id), is_set_aside INTEGER NOT NULL DEFAULT 0) STRICT;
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
CREATE TABLE session_events (
    id         INTEGER PRIMARY KEY,
    session_id TEXT NOT NULL REFERENCES chat_sessions (id),
    at         TEXT NOT NULL,
    type       TEXT NOT NULL,
    actor      TEXT NOT NULL,
    data       TEXT NOT NULL
) STRICT;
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
CREATE TABLE export_destinations (
    name       TEXT PRIMARY KEY NOT NULL,
    paused     INTEGER NOT NULL,
    resumed_at TEXT
, probe_at TEXT, probed_at TEXT, held_since TEXT, hold_cause TEXT, released_at TEXT) STRICT;
CREATE TABLE api_keys (
    id         TEXT PRIMARY KEY NOT NULL,
    role       TEXT NOT NULL,
    name       TEXT,
    hash       TEXT NOT NULL UNIQUE,
    created_at TEXT NOT NULL,
    revoked_at TEXT
) STRICT;
CREATE TABLE shared_values (
    name  TEXT PRIMARY KEY NOT NULL,
    value TEXT NOT NULL
) STRICT;
CREATE TABLE tallies (
    -- A destination, or 'sessions'.
    subject TEXT NOT NULL,
    status  TEXT NOT NULL,
    amount  INTEGER NOT NULL
) STRICT;
CREATE TABLE export_attempts (
    result      TEXT NOT NULL,
    -- Of the latest attempt that the row counts.
    at          TEXT NOT NULL,
    destination TEXT NOT NULL,
    amount      INTEGER NOT NULL
) STRICT;
CREATE TABLE open_alerts (
    kind        TEXT NOT NULL,
    destination TEXT NOT NULL,
    raised_at   TEXT NOT NULL,
    -- Null while a hold explains the alert.
    sent_at     TEXT,
    PRIMARY KEY (kind, destination)
) STRICT;
CREATE TABLE alert_notices (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    channel    TEXT NOT NULL,
    created_at TEXT NOT NULL,
    due_at     TEXT NOT NULL,
    attempts   INTEGER NOT NULL,
    notice     TEXT NOT NULL
) STRICT;
CREATE TABLE sign_ins (
    hash       TEXT PRIMARY KEY NOT NULL,
    key_id     TEXT NOT NULL,
    expires_at TEXT NOT NULL
) STRICT;
CREATE TABLE erasures (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    at           TEXT NOT NULL,
    -- SHA-256 of the student's id, in hexadecimal.
    student_hash TEXT NOT NULL,
    sessions     INTEGER NOT NULL,
    messages     INTEGER NOT NULL
) STRICT;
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
CREATE TABLE observations (
    session_id      TEXT NOT NULL REFERENCES chat_sessions (id),
    turn_number     INTEGER NOT NULL,
    cognitive_model TEXT NOT NULL,
    PRIMARY KEY (session_id, turn_number)
) STRICT;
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
CREATE TABLE lti_platforms (
    issuer         TEXT NOT NULL,
    client_id      TEXT NOT NULL,
    deployment_ids TEXT NOT NULL,
    auth_url       TEXT NOT NULL,
    token_url      TEXT NOT NULL,
    keys_url       TEXT NOT NULL,
    created_at     TEXT NOT NULL,
    PRIMARY KEY (issuer, client_id)
) STRICT;
CREATE TABLE lti_tickets (
    hash       TEXT PRIMARY KEY NOT NULL,
    -- A pass's teacher, in the form of a student_id.
    holder     TEXT,
    pass       TEXT,
    expires_at TEXT NOT NULL
) STRICT;
CREATE TABLE lti_drafts (
    id        TEXT PRIMARY KEY NOT NULL,
    issuer    TEXT NOT NULL,
    course_id TEXT NOT NULL,
    author    TEXT,
    plan      TEXT NOT NULL
) STRICT;
CREATE TABLE lti_activities (
    id           TEXT PRIMARY KEY NOT NULL,
    issuer       TEXT NOT NULL,
    course_id    TEXT NOT NULL,
    link_id      TEXT NOT NULL,
    -- These five are as the latest launch gave them.
    client_id    TEXT NOT NULL,
    course_title TEXT,
    title        TEXT,
    description  TEXT,
    line_item    TEXT,
    draft_id     TEXT REFERENCES lti_drafts (id),
    author       TEXT,
    plan         TEXT,
    -- The plan's own, apart from its long texts, since the end of a session reads it.
    is_scored    INTEGER NOT NULL,
    -- The plan came from another course, so only its author is shown the expected answer.
    is_borrowed  INTEGER NOT NULL,
    UNIQUE (issuer, course_id, link_id)
) STRICT;
CREATE VIRTUAL TABLE memory_index USING fts5 (session_id, words, content = memories, content_rowid = id);
INSERT INTO __diesel_schema_migrations VALUES ('20261225000000', '2026-12-29 13:21:19');
INSERT INTO __diesel_schema_migrations VALUES ('20261225120000', '2026-12-29 13:21:19');
INSERT INTO __diesel_schema_migrations VALUES ('20261225160000', '2026-12-29 13:21:19');
INSERT INTO __diesel_schema_migrations VALUES ('20261225170000', '2026-12-29 13:21:19');
INSERT INTO __diesel_schema_migrations VALUES ('20261225190000', '2026-12-29 13:21:19');
INSERT INTO chat_sessions VALUES ('01a2c1f6-644c-7706-9fe0-23ed64d3f408', 'research', 'active', 'en', NULL, NULL, 4, 0, 0, 0, '2026-12-29T13:21:19.949488Z', '2026-12-29T13:21:20.225502Z', NULL, NULL, 'friendly', 's-2', '12', 'Student 12', NULL, 'c-1', 'Seasons', '4', NULL, NULL, NULL, NULL, 0, NULL, NULL, 0);
INSERT INTO chat_sessions VALUES ('01a2c1f6-668d-776a-8dec-c12857d5fb8e', 'socratic', 'exported', 'en', 2, 0, 2, 0, 0, 0, '2026-12-29T13:21:20.526756Z', '2026-12-29T13:21:20.569897Z', '2026-12-29T13:21:20.569897Z', '2026-12-29T13:21:20.607549Z', 'friendly', 'lti:http://platform.invalid#5', '5', 'Student 5', NULL, '01a2c1f6-661c-7663-88ed-1d295b7c2619', 'Seasons', '4', NULL, 'Why is winter cold?', 'Axial tilt', 'The Earth leans.', 0, NULL, '01a2c1f6-661c-7663-88ed-1d295b7c2619', 0);
INSERT INTO chat_sessions VALUES ('01a2c1f6-66fa-7005-8950-c716f7601e0d', 'socratic', 'active', 'en', 2, 1, 1, 0, 0, 0, '2026-12-29T13:21:20.635518Z', '2026-12-29T13:21:20.654845Z', NULL, NULL, 'friendly', 'lti:http://platform.invalid#7', '7', 'Student 7', NULL, '01a2c1f6-661c-7663-88ed-1d295b7c2619', 'Seasons', '4', NULL, 'Why is winter cold?', 'Axial tilt', 'The Earth leans.', 0, NULL, '01a2c1f6-661c-7663-88ed-1d295b7c2619', 0);
INSERT INTO chat_sessions VALUES ('01a2c1f6-671e-767a-aca9-3a834d3cb53e', 'socratic', 'exported', 'en', 2, 0, 2, 0, 0, 0, '2026-12-29T13:21:20.670835Z', '2026-12-29T13:21:20.701314Z', '2026-12-29T13:21:20.701314Z', '2026-12-29T13:21:20.716695Z', 'friendly', 'lti:http://platform.invalid#8', '8', 'Student 8', NULL, '01a2c1f6-661c-7663-88ed-1d295b7c2619', 'Seasons', '4', NULL, 'Why is winter cold?', 'Axial tilt', 'The Earth leans.', 0, NULL, '01a2c1f6-661c-7663-88ed-1d295b7c2619', 1);
INSERT INTO chat_sessions VALUES ('01a2c1f6-6764-76c9-85fa-6f0e3c6ae8c6', 'socratic', 'active', 'en', 2, 1, 1, 0, 0, 0, '2026-12-29T13:21:20.741562Z', '2026-12-29T13:21:20.760316Z', NULL, NULL, 'friendly', 'lti:http://platform.invalid#8', '8', 'Student 8', NULL, '01a2c1f6-661c-7663-88ed-1d295b7c2619', 'Seasons', '4', NULL, 'Why is winter cold?', 'Axial tilt', 'The Earth leans.', 0, NULL, '01a2c1f6-661c-7663-88ed-1d295b7c2619', 0);
INSERT INTO chat_sessions VALUES ('01a2c1f6-6786-72e1-b6e7-0131ed2c9825', 'socratic', 'exported', 'en', 1, 0, 1, 0, 0, 0, '2026-12-29T13:21:20.775886Z', '2026-12-29T13:21:20.793329Z', '2026-12-29T13:21:20.793329Z', '2026-12-29T13:21:20.806978Z', 'friendly', 'lti:http://platform.invalid#5', '5', 'Student 5', NULL, '01a2c1f6-664e-77f6-a130-e7dcaef83591', 'Tides', '4', NULL, 'Why are there two tides a day?', 'Two bulges', NULL, 0, NULL, '01a2c1f6-664e-77f6-a130-e7dcaef83591', 0);
INSERT INTO chat_sessions VALUES ('01a2c1f6-67ba-70db-a70b-46ac216fe563', 'socratic', 'active', 'en', 2, 1, 1, 0, 0, 0, '2026-12-29T13:21:20.826938Z', '2026-12-29T13:21:20.844519Z', NULL, NULL, 'friendly', 'lti:http://platform.invalid#9', '9', 'Student 9', NULL, '01a2c1f6-665d-762e-8af6-850f34e656b2', 'Seasons', '9', NULL, 'Why is winter cold?', 'Axial tilt', 'The Earth leans.', 0, NULL, '01a2c1f6-665d-762e-8af6-850f34e656b2', 0);
INSERT INTO chat_sessions VALUES ('01a2c1f6-67eb-7339-858d-2738e17c31c0', 'socratic', 'export_failed', 'en', 1, 0, 1, 0, 0, 1, '2026-12-29T13:21:20.875764Z', '2026-12-29T13:21:20.883022Z', '2026-12-29T13:21:20.883022Z', NULL, 'friendly', 's-3', '1', 'Student 1', NULL, 'c-1', 'Seasons', '4', NULL, 'Why is summer warm?', 'Axial tilt', NULL, 0, NULL, NULL, 0);
INSERT INTO chat_sessions VALUES ('01a2c1f6-680b-7696-8d65-f6e2497f1434', 'socratic', 'completed', 'en', 1, 0, 1, 0, 0, 0, '2026-12-29T13:21:20.908772Z', '2026-12-29T13:21:20.915973Z', '2026-12-29T13:21:20.915973Z', NULL, 'friendly', 's-4', '11', 'Student 11', NULL, 'c-1', 'Seasons', '4', NULL, 'Why is summer warm?', 'Axial tilt', NULL, 0, NULL, NULL, 0);
INSERT INTO chat_sessions VALUES ('01a2c1f6-6823-70ae-9c1d-f0e7c657b7ba', 'socratic', 'completed', 'en', 2, 0, 2, 0, 0, 0, '2026-12-29T13:21:20.932379Z', '2026-12-29T13:21:20.962028Z', '2026-12-29T13:21:20.962028Z', NULL, 'friendly', 'lti:http://platform.invalid#6', '6', 'Student 6', NULL, '01a2c1f6-661c-7663-88ed-1d295b7c2619', 'Seasons', '4', NULL, 'Why is winter cold?', 'Axial tilt', 'The Earth leans.', 0, NULL, '01a2c1f6-661c-7663-88ed-1d295b7c2619', 0);
INSERT INTO chat_sessions VALUES ('01a2c1f6-6846-76a2-87f1-62160b64359e', 'socratic', 'completed', 'en', 2, 0, 2, 0, 0, 0, '2026-12-29T13:21:20.967351Z', '2026-12-29T13:21:20.995008Z', '2026-12-29T13:21:20.995008Z', NULL, 'friendly', 'lti:http://platform.invalid#3', '3', 'Teacher 3', NULL, '01a2c1f6-661c-7663-88ed-1d295b7c2619', 'Seasons', '4', NULL, 'Why is winter cold?', 'Axial tilt', 'The Earth leans.', 1, NULL, '01a2c1f6-661c-7663-88ed-1d295b7c2619', 0);
INSERT INTO chat_sessions VALUES ('01a2c1f6-6865-71dd-babe-c8840c0eb82b', 'socratic', 'active', 'en', 3, 2, 1, 0, 0, 0, '2026-12-29T13:21:20.998635Z', '2026-12-29T13:21:21.010930Z', NULL, NULL, 'friendly', 's-1', '10', 'Student 10', NULL, 'c-1', 'Seasons', '4', NULL, 'Why is summer warm?', 'Axial tilt', NULL, 0, NULL, NULL, 0);
INSERT INTO chat_messages VALUES ('01a2c1f6-6454-7023-a61d-fb28b0e86429', '01a2c1f6-644c-7706-9fe0-23ed64d3f408', 1, 'student', '2026-12-29T13:21:19.956101Z', NULL, NULL, NULL, NULL, NULL, NULL, 'I think that assistants shorten our sprints.');
INSERT INTO chat_messages VALUES ('01a2c1f6-64ba-77d7-ac46-3bea2ed30932', '01a2c1f6-644c-7706-9fe0-23ed64d3f408', 1, 'tutor', '2026-12-29T13:21:20.058258Z', NULL, NULL, NULL, NULL, NULL, '{"model":"stand-in"}', 'I see. Does that capture it?');
INSERT INTO chat_messages VALUES ('01a2c1f6-64d2-720f-b1ce-044d4acdca1a', '01a2c1f6-644c-7706-9fe0-23ed64d3f408', 2, 'student', '2026-12-29T13:21:20.082959Z', NULL, NULL, NULL, NULL, NULL, NULL, 'Please do.');
INSERT INTO chat_messages VALUES ('01a2c1f6-64ea-77f2-9ef7-cf4a3d445b95', '01a2c1f6-644c-7706-9fe0-23ed64d3f408', 2, 'tutor', '2026-12-29T13:21:20.106566Z', NULL, NULL, NULL, NULL, NULL, '{"model":"stand-in"}', 'I see. Does that capture it?');
INSERT INTO chat_messages VALUES ('01a2c1f6-6505-7126-80c8-495c00f348d8', '01a2c1f6-644c-7706-9fe0-23ed64d3f408', 3, 'student', '2026-12-29T13:21:20.133320Z', NULL, NULL, NULL, NULL, NULL, NULL, 'Please do.');
INSERT INTO chat_messages VALUES ('01a2c1f6-652a-7527-a7f5-7c4405198ffd', '01a2c1f6-644c-7706-9fe0-23ed64d3f408', 3, 'tutor', '2026-12-29T13:21:20.170179Z', NULL, NULL, NULL, NULL, NULL, '{"model":"stand-in"}', 'One study found that teams were faster [1]. Does that fit?');
INSERT INTO chat_messages VALUES ('01a2c1f6-6545-73a4-acd7-0344356f09c5', '01a2c1f6-644c-7706-9fe0-23ed64d3f408', 4, 'student', '2026-12-29T13:21:20.197836Z', NULL, NULL, NULL, NULL, NULL, NULL, 'Please do.');
INSERT INTO chat_messages VALUES ('01a2c1f6-6561-71b7-b331-b5a981602d02', '01a2c1f6-644c-7706-9fe0-23ed64d3f408', 4, 'tutor', '2026-12-29T13:21:20.225502Z', NULL, NULL, NULL, NULL, NULL, '{"model":"stand-in"}', 'I see. Does that capture it?');
INSERT INTO chat_messages VALUES ('01a2c1f6-6699-74e3-9176-d61c6f88eeed', '01a2c1f6-668d-776a-8dec-c12857d5fb8e', 1, 'student', '2026-12-29T13:21:20.537588Z', NULL, NULL, NULL, NULL, NULL, NULL, 'The distance.');
INSERT INTO chat_messages VALUES ('01a2c1f6-66ac-779b-8907-e2cf7d85d6cb', '01a2c1f6-668d-776a-8dec-c12857d5fb8e', 1, 'tutor', '2026-12-29T13:21:20.556415Z', NULL, NULL, NULL, NULL, NULL, '{"model":"stand-in"}', 'You named a cause. What would follow from it?');
INSERT INTO chat_messages VALUES ('01a2c1f6-66b1-7677-b238-05a21ac77eae', '01a2c1f6-668d-776a-8dec-c12857d5fb8e', 2, 'student', '2026-12-29T13:21:20.561712Z', NULL, NULL, NULL, NULL, NULL, NULL, 'The distance.');
INSERT INTO chat_messages VALUES ('01a2c1f6-66b9-71bf-90dd-a8d044cf7f9f', '01a2c1f6-668d-776a-8dec-c12857d5fb8e', 2, 'tutor', '2026-12-29T13:21:20.569897Z', NULL, NULL, NULL, NULL, NULL, '{"model":"stand-in"}', 'You named a cause. What would follow from it?');
INSERT INTO chat_messages VALUES ('01a2c1f6-6705-70c3-b6de-eb52ce4b335e', '01a2c1f6-66fa-7005-8950-c716f7601e0d', 1, 'student', '2026-12-29T13:21:20.645450Z', NULL, NULL, NULL, NULL, NULL, NULL, 'The distance.');
INSERT INTO chat_messages VALUES ('01a2c1f6-670e-767e-a294-a4dbf16869d6', '01a2c1f6-66fa-7005-8950-c716f7601e0d', 1, 'tutor', '2026-12-29T13:21:20.654845Z', NULL, NULL, NULL, NULL, NULL, '{"model":"stand-in"}', 'You named a cause. What would follow from it?');
INSERT INTO chat_messages VALUES ('01a2c1f6-6728-75b0-b640-8db667d37c79', '01a2c1f6-671e-767a-aca9-3a834d3cb53e', 1, 'student', '2026-12-29T13:21:20.680506Z', NULL, NULL, NULL, NULL, NULL, NULL, 'The distance.');
INSERT INTO chat_messages VALUES ('01a2c1f6-6730-768f-aa8e-464d87eb26af', '01a2c1f6-671e-767a-aca9-3a834d3cb53e', 1, 'tutor', '2026-12-29T13:21:20.688866Z', NULL, NULL, NULL, NULL, NULL, '{"model":"stand-in"}', 'You named a cause. What would follow from it?');
INSERT INTO chat_messages VALUES ('01a2c1f6-6735-73cf-8882-12ef982b1af9', '01a2c1f6-671e-767a-aca9-3a834d3cb53e', 2, 'student', '2026-12-29T13:21:20.693664Z', NULL, NULL, NULL, NULL, NULL, NULL, 'The distance.');
INSERT INTO chat_messages VALUES ('01a2c1f6-673d-7399-8604-8f7de92a177f', '01a2c1f6-671e-767a-aca9-3a834d3cb53e', 2, 'tutor', '2026-12-29T13:21:20.701314Z', NULL, NULL, NULL, NULL, NULL, '{"model":"stand-in"}', 'You named a cause. What would follow from it?');
INSERT INTO chat_messages VALUES ('01a2c1f6-6770-7319-b88d-f2e2302454fb', '01a2c1f6-6764-76c9-85fa-6f0e3c6ae8c6', 1, 'student', '2026-12-29T13:21:20.751924Z', NULL, NULL, NULL, NULL, NULL, NULL, 'The distance.');
INSERT INTO chat_messages VALUES ('01a2c1f6-6778-7485-a272-477db27f3c72', '01a2c1f6-6764-76c9-85fa-6f0e3c6ae8c6', 1, 'tutor', '2026-12-29T13:21:20.760316Z', NULL, NULL, NULL, NULL, NULL, '{"model":"stand-in"}', 'You named a cause. What would follow from it?');
INSERT INTO chat_messages VALUES ('01a2c1f6-6790-711a-8c98-dd547c7982d2', '01a2c1f6-6786-72e1-b6e7-0131ed2c9825', 1, 'student', '2026-12-29T13:21:20.784967Z', NULL, NULL, NULL, NULL, NULL, NULL, 'The distance.');
INSERT INTO chat_messages VALUES ('01a2c1f6-6799-7083-b196-28f9882ac107', '01a2c1f6-6786-72e1-b6e7-0131ed2c9825', 1, 'tutor', '2026-12-29T13:21:20.793329Z', NULL, NULL, NULL, NULL, NULL, '{"model":"stand-in"}', 'You named a cause. What would follow from it?');
INSERT INTO chat_messages VALUES ('01a2c1f6-67c4-77cc-a078-670ec2b77926', '01a2c1f6-67ba-70db-a70b-46ac216fe563', 1, 'student', '2026-12-29T13:21:20.836297Z', NULL, NULL, NULL, NULL, NULL, NULL, 'The distance.');
INSERT INTO chat_messages VALUES ('01a2c1f6-67cc-7327-8c0a-7f430663db6f', '01a2c1f6-67ba-70db-a70b-46ac216fe563', 1, 'tutor', '2026-12-29T13:21:20.844519Z', NULL, NULL, NULL, NULL, NULL, '{"model":"stand-in"}', 'You named a cause. What would follow from it?');
INSERT INTO chat_messages VALUES ('01a2c1f6-67f0-715a-bfc7-50dca6b4dda5', '01a2c1f6-67eb-7339-858d-2738e17c31c0', 1, 'student', '2026-12-29T13:21:20.880261Z', NULL, NULL, NULL, NULL, NULL, NULL, 'The tilt.');
INSERT INTO chat_messages VALUES ('01a2c1f6-67f3-7117-9b97-fb7b7ecd7ce4', '01a2c1f6-67eb-7339-858d-2738e17c31c0', 1, 'tutor', '2026-12-29T13:21:20.883022Z', NULL, NULL, NULL, NULL, NULL, NULL, 'What does it change?');
INSERT INTO chat_messages VALUES ('01a2c1f6-6810-7364-b4ae-166524f93c00', '01a2c1f6-680b-7696-8d65-f6e2497f1434', 1, 'student', '2026-12-29T13:21:20.912909Z', NULL, NULL, NULL, NULL, NULL, NULL, 'The tilt.');
INSERT INTO chat_messages VALUES ('01a2c1f6-6814-7741-b7bd-6983b6e39352', '01a2c1f6-680b-7696-8d65-f6e2497f1434', 1, 'tutor', '2026-12-29T13:21:20.915973Z', NULL, NULL, NULL, NULL, NULL, NULL, 'What does it change?');
INSERT INTO chat_messages VALUES ('01a2c1f6-682d-7708-96af-e5267f6dcbf8', '01a2c1f6-6823-70ae-9c1d-f0e7c657b7ba', 1, 'student', '2026-12-29T13:21:20.941161Z', NULL, NULL, NULL, NULL, NULL, NULL, 'The distance.');
INSERT INTO chat_messages VALUES ('01a2c1f6-6834-72fd-a57e-352fdc18e5ac', '01a2c1f6-6823-70ae-9c1d-f0e7c657b7ba', 1, 'tutor', '2026-12-29T13:21:20.948938Z', NULL, NULL, NULL, NULL, NULL, '{"model":"stand-in"}', 'You named a cause. What would follow from it?');
INSERT INTO chat_messages VALUES ('01a2c1f6-6839-73e1-9137-0a75dce3b594', '01a2c1f6-6823-70ae-9c1d-f0e7c657b7ba', 2, 'student', '2026-12-29T13:21:20.953885Z', NULL, NULL, NULL, NULL, NULL, NULL, 'The distance.');
INSERT INTO chat_messages VALUES ('01a2c1f6-6842-7185-9f18-c45ed8b50757', '01a2c1f6-6823-70ae-9c1d-f0e7c657b7ba', 2, 'tutor', '2026-12-29T13:21:20.962028Z', NULL, NULL, NULL, NULL, NULL, '{"model":"stand-in"}', 'You named a cause. What would follow from it?');
INSERT INTO chat_messages VALUES ('01a2c1f6-684f-75e2-a82a-164530d8c491', '01a2c1f6-6846-76a2-87f1-62160b64359e', 1, 'student', '2026-12-29T13:21:20.975636Z', NULL, NULL, NULL, NULL, NULL, NULL, 'The distance.');
INSERT INTO chat_messages VALUES ('01a2c1f6-6857-7414-9c89-c6d63c7e5762', '01a2c1f6-6846-76a2-87f1-62160b64359e', 1, 'tutor', '2026-12-29T13:21:20.982978Z', NULL, NULL, NULL, NULL, NULL, '{"model":"stand-in"}', 'You named a cause. What would follow from it?');
INSERT INTO chat_messages VALUES ('01a2c1f6-685b-71a2-9837-0b446fab9a6d', '01a2c1f6-6846-76a2-87f1-62160b64359e', 2, 'student', '2026-12-29T13:21:20.987618Z', NULL, NULL, NULL, NULL, NULL, NULL, 'The distance.');
INSERT INTO chat_messages VALUES ('01a2c1f6-6863-7031-b3f9-ecbaa532bad5', '01a2c1f6-6846-76a2-87f1-62160b64359e', 2, 'tutor', '2026-12-29T13:21:20.995008Z', NULL, NULL, NULL, NULL, NULL, '{"model":"stand-in"}', 'You named a cause. What would follow from it?');
INSERT INTO chat_messages VALUES ('01a2c1f6-686c-7203-81b7-e3ed615601d9', '01a2c1f6-6865-71dd-babe-c8840c0eb82b', 1, 'student', '2026-12-29T13:21:21.004003Z', NULL, NULL, NULL, NULL, NULL, NULL, 'The distance.');
INSERT INTO chat_messages VALUES ('01a2c1f6-6872-7576-8ed3-9e31dd188c3d', '01a2c1f6-6865-71dd-babe-c8840c0eb82b', 1, 'tutor', '2026-12-29T13:21:21.010930Z', NULL, NULL, NULL, NULL, NULL, '{"model":"stand-in"}', 'You named a cause. What would follow from it?');
INSERT INTO session_events VALUES (1, '01a2c1f6-644c-7706-9fe0-23ed64d3f408', '2026-12-29T13:21:19.949488Z', 'session_created', 'admin:settings', '{"max_turns":null,"mode":"research"}');
INSERT INTO session_events VALUES (2, '01a2c1f6-644c-7706-9fe0-23ed64d3f408', '2026-12-29T13:21:19.956101Z', 'message_saved', 'admin:settings', '{"message_id":"01a2c1f6-6454-7023-a61d-fb28b0e86429","role":"student","turn_number":1}');
INSERT INTO session_events VALUES (3, '01a2c1f6-644c-7706-9fe0-23ed64d3f408', '2026-12-29T13:21:20.058258Z', 'message_saved', 'system', '{"message_id":"01a2c1f6-64ba-77d7-ac46-3bea2ed30932","role":"tutor","turn_number":1}');
INSERT INTO session_events VALUES (4, '01a2c1f6-644c-7706-9fe0-23ed64d3f408', '2026-12-29T13:21:20.058258Z', 'turn_answered', 'system', '{"backstage":[{"agent":"decision","duration_ms":89,"input_tokens":100,"output_tokens":20},{"agent":"communicator","duration_ms":6,"input_tokens":100,"output_tokens":20}],"turn_number":1}');
INSERT INTO session_events VALUES (5, '01a2c1f6-644c-7706-9fe0-23ed64d3f408', '2026-12-29T13:21:20.058258Z', 'decision_made', 'system', '{"agent":null,"choice":null,"next_step":"explore","options":[],"turn_number":1}');
INSERT INTO session_events VALUES (6, '01a2c1f6-644c-7706-9fe0-23ed64d3f408', '2026-12-29T13:21:20.071880Z', 'turn_observed', 'system', '{"backstage":[{"agent":"observer","duration_ms":6,"input_tokens":100,"output_tokens":20}],"turn_number":1}');
INSERT INTO session_events VALUES (7, '01a2c1f6-644c-7706-9fe0-23ed64d3f408', '2026-12-29T13:21:20.082959Z', 'message_saved', 'admin:settings', '{"message_id":"01a2c1f6-64d2-720f-b1ce-044d4acdca1a","role":"student","turn_number":2}');
INSERT INTO session_events VALUES (8, '01a2c1f6-644c-7706-9fe0-23ed64d3f408', '2026-12-29T13:21:20.106566Z', 'message_saved', 'system', '{"message_id":"01a2c1f6-64ea-77f2-9ef7-cf4a3d445b95","role":"tutor","turn_number":2}');
INSERT INTO session_events VALUES (9, '01a2c1f6-644c-7706-9fe0-23ed64d3f408', '2026-12-29T13:21:20.106566Z', 'turn_answered', 'system', '{"backstage":[{"agent":"decision","duration_ms":7,"input_tokens":100,"output_tokens":20},{"agent":"structurer","duration_ms":6,"input_tokens":100,"output_tokens":20},{"agent":"communicator","duration_ms":3,"input_tokens":100,"output_tokens":20}],"turn_number":2}');
INSERT INTO session_events VALUES (10, '01a2c1f6-644c-7706-9fe0-23ed64d3f408', '2026-12-29T13:21:20.106566Z', 'decision_made', 'system', '{"agent":"structurer","choice":null,"next_step":"call_agent","options":[],"turn_number":2}');
INSERT INTO session_events VALUES (11, '01a2c1f6-644c-7706-9fe0-23ed64d3f408', '2026-12-29T13:21:20.106566Z', 'artifact_added', 'system', '{"kind":"question","turn_number":2,"version":1}');
INSERT INTO session_events VALUES (12, '01a2c1f6-644c-7706-9fe0-23ed64d3f408', '2026-12-29T13:21:20.119481Z', 'turn_observed', 'system', '{"backstage":[{"agent":"observer","duration_ms":5,"input_tokens":100,"output_tokens":20}],"turn_number":2}');
INSERT INTO session_events VALUES (13, '01a2c1f6-644c-7706-9fe0-23ed64d3f408', '2026-12-29T13:21:20.133320Z', 'message_saved', 'admin:settings', '{"message_id":"01a2c1f6-6505-7126-80c8-495c00f348d8","role":"student","turn_number":3}');
INSERT INTO session_events VALUES (14, '01a2c1f6-644c-7706-9fe0-23ed64d3f408', '2026-12-29T13:21:20.170179Z', 'message_saved', 'system', '{"message_id":"01a2c1f6-652a-7527-a7f5-7c4405198ffd","role":"tutor","turn_number":3}');
INSERT INTO session_events VALUES (15, '01a2c1f6-644c-7706-9fe0-23ed64d3f408', '2026-12-29T13:21:20.170179Z', 'turn_answered', 'system', '{"backstage":[{"agent":"decision","duration_ms":7,"input_tokens":100,"output_tokens":20},{"agent":"researcher","duration_ms":16,"input_tokens":200,"output_tokens":40},{"agent":"communicator","duration_ms":5,"input_tokens":100,"output_tokens":20}],"turn_number":3}');
INSERT INTO session_events VALUES (16, '01a2c1f6-644c-7706-9fe0-23ed64d3f408', '2026-12-29T13:21:20.170179Z', 'decision_made', 'system', '{"agent":"researcher","choice":null,"next_step":"call_agent","options":[],"turn_number":3}');
INSERT INTO session_events VALUES (17, '01a2c1f6-644c-7706-9fe0-23ed64d3f408', '2026-12-29T13:21:20.170179Z', 'artifact_added', 'system', '{"kind":"literature","turn_number":3,"version":1}');
INSERT INTO session_events VALUES (18, '01a2c1f6-644c-7706-9fe0-23ed64d3f408', '2026-12-29T13:21:20.182608Z', 'turn_observed', 'system', '{"backstage":[{"agent":"observer","duration_ms":6,"input_tokens":100,"output_tokens":20}],"turn_number":3}');
INSERT INTO session_events VALUES (19, '01a2c1f6-644c-7706-9fe0-23ed64d3f408', '2026-12-29T13:21:20.197836Z', 'message_saved', 'admin:settings', '{"message_id":"01a2c1f6-6545-73a4-acd7-0344356f09c5","role":"student","turn_number":4}');
INSERT INTO session_events VALUES (20, '01a2c1f6-644c-7706-9fe0-23ed64d3f408', '2026-12-29T13:21:20.225502Z', 'message_saved', 'system', '{"message_id":"01a2c1f6-6561-71b7-b331-b5a981602d02","role":"tutor","turn_number":4}');
INSERT INTO session_events VALUES (21, '01a2c1f6-644c-7706-9fe0-23ed64d3f408', '2026-12-29T13:21:20.225502Z', 'turn_answered', 'system', '{"backstage":[{"agent":"decision","duration_ms":7,"input_tokens":100,"output_tokens":20},{"agent":"writer","duration_ms":9,"input_tokens":100,"output_tokens":20},{"agent":"communicator","duration_ms":3,"input_tokens":100,"output_tokens":20}],"turn_number":4}');
INSERT INTO session_events VALUES (22, '01a2c1f6-644c-7706-9fe0-23ed64d3f408', '2026-12-29T13:21:20.225502Z', 'decision_made', 'system', '{"agent":"writer","choice":null,"next_step":"call_agent","options":[],"turn_number":4}');
INSERT INTO session_events VALUES (23, '01a2c1f6-644c-7706-9fe0-23ed64d3f408', '2026-12-29T13:21:20.225502Z', 'artifact_added', 'system', '{"kind":"article","turn_number":4,"version":1}');
INSERT INTO session_events VALUES (24, '01a2c1f6-644c-7706-9fe0-23ed64d3f408', '2026-12-29T13:21:20.237784Z', 'turn_observed', 'system', '{"backstage":[{"agent":"observer","duration_ms":6,"input_tokens":100,"output_tokens":20}],"turn_number":4}');
INSERT INTO session_events VALUES (25, '01a2c1f6-668d-776a-8dec-c12857d5fb8e', '2026-12-29T13:21:20.526756Z', 'session_created', 'launch', '{"max_turns":2,"mode":"socratic"}');
INSERT INTO session_events VALUES (26, '01a2c1f6-668d-776a-8dec-c12857d5fb8e', '2026-12-29T13:21:20.537588Z', 'message_saved', 'student', '{"message_id":"01a2c1f6-6699-74e3-9176-d61c6f88eeed","role":"student","turn_number":1}');
INSERT INTO session_events VALUES (27, '01a2c1f6-668d-776a-8dec-c12857d5fb8e', '2026-12-29T13:21:20.556415Z', 'message_saved', 'system', '{"message_id":"01a2c1f6-66ac-779b-8907-e2cf7d85d6cb","role":"tutor","turn_number":1}');
INSERT INTO session_events VALUES (28, '01a2c1f6-668d-776a-8dec-c12857d5fb8e', '2026-12-29T13:21:20.556415Z', 'turn_answered', 'system', '{"backstage":[{"agent":"tutor","duration_ms":3,"input_tokens":100,"output_tokens":20}],"turn_number":1}');
INSERT INTO session_events VALUES (29, '01a2c1f6-668d-776a-8dec-c12857d5fb8e', '2026-12-29T13:21:20.561712Z', 'message_saved', 'student', '{"message_id":"01a2c1f6-66b1-7677-b238-05a21ac77eae","role":"student","turn_number":2}');
INSERT INTO session_events VALUES (30, '01a2c1f6-668d-776a-8dec-c12857d5fb8e', '2026-12-29T13:21:20.569897Z', 'message_saved', 'system', '{"message_id":"01a2c1f6-66b9-71bf-90dd-a8d044cf7f9f","role":"tutor","turn_number":2}');
INSERT INTO session_events VALUES (31, '01a2c1f6-668d-776a-8dec-c12857d5fb8e', '2026-12-29T13:21:20.569897Z', 'status_changed', 'system', '{"from":"active","reason":"last_turn","to":"completed"}');
INSERT INTO session_events VALUES (32, '01a2c1f6-668d-776a-8dec-c12857d5fb8e', '2026-12-29T13:21:20.569897Z', 'export_queued', 'system', '{"destination":"moodle","due_at":"2026-12-29T13:21:20.569897Z"}');
INSERT INTO session_events VALUES (33, '01a2c1f6-668d-776a-8dec-c12857d5fb8e', '2026-12-29T13:21:20.569897Z', 'export_queued', 'system', '{"destination":"lti_score","due_at":"2026-12-29T13:21:20.569897Z"}');
INSERT INTO session_events VALUES (34, '01a2c1f6-668d-776a-8dec-c12857d5fb8e', '2026-12-29T13:21:20.569897Z', 'turn_answered', 'system', '{"backstage":[{"agent":"tutor","duration_ms":3,"input_tokens":100,"output_tokens":20}],"turn_number":2}');
INSERT INTO session_events VALUES (35, '01a2c1f6-668d-776a-8dec-c12857d5fb8e', '2026-12-29T13:21:20.604262Z', 'export_delivered', 'system', '{"destination":"moodle","receipt":{"note_id":1},"recipient":{"course_id":"4","site":"http://platform.invalid/","user":"5","user_field":"id"}}');
INSERT INTO session_events VALUES (36, '01a2c1f6-668d-776a-8dec-c12857d5fb8e', '2026-12-29T13:21:20.607549Z', 'export_delivered', 'system', '{"destination":"lti_score","receipt":{"score":100,"superseded":false},"recipient":{"course_id":"4","site":"http://platform.invalid","user":"5"}}');
INSERT INTO session_events VALUES (37, '01a2c1f6-668d-776a-8dec-c12857d5fb8e', '2026-12-29T13:21:20.607549Z', 'status_changed', 'system', '{"from":"completed","reason":"delivered","to":"exported"}');
INSERT INTO session_events VALUES (38, '01a2c1f6-66fa-7005-8950-c716f7601e0d', '2026-12-29T13:21:20.635518Z', 'session_created', 'launch', '{"max_turns":2,"mode":"socratic"}');
INSERT INTO session_events VALUES (39, '01a2c1f6-66fa-7005-8950-c716f7601e0d', '2026-12-29T13:21:20.645450Z', 'message_saved', 'student', '{"message_id":"01a2c1f6-6705-70c3-b6de-eb52ce4b335e","role":"student","turn_number":1}');
INSERT INTO session_events VALUES (40, '01a2c1f6-66fa-7005-8950-c716f7601e0d', '2026-12-29T13:21:20.654845Z', 'message_saved', 'system', '{"message_id":"01a2c1f6-670e-767e-a294-a4dbf16869d6","role":"tutor","turn_number":1}');
INSERT INTO session_events VALUES (41, '01a2c1f6-66fa-7005-8950-c716f7601e0d', '2026-12-29T13:21:20.654845Z', 'turn_answered', 'system', '{"backstage":[{"agent":"tutor","duration_ms":3,"input_tokens":100,"output_tokens":20}],"turn_number":1}');
INSERT INTO session_events VALUES (42, '01a2c1f6-671e-767a-aca9-3a834d3cb53e', '2026-12-29T13:21:20.670835Z', 'session_created', 'launch', '{"max_turns":2,"mode":"socratic"}');
INSERT INTO session_events VALUES (43, '01a2c1f6-671e-767a-aca9-3a834d3cb53e', '2026-12-29T13:21:20.680506Z', 'message_saved', 'student', '{"message_id":"01a2c1f6-6728-75b0-b640-8db667d37c79","role":"student","turn_number":1}');
INSERT INTO session_events VALUES (44, '01a2c1f6-671e-767a-aca9-3a834d3cb53e', '2026-12-29T13:21:20.688866Z', 'message_saved', 'system', '{"message_id":"01a2c1f6-6730-768f-aa8e-464d87eb26af","role":"tutor","turn_number":1}');
INSERT INTO session_events VALUES (45, '01a2c1f6-671e-767a-aca9-3a834d3cb53e', '2026-12-29T13:21:20.688866Z', 'turn_answered', 'system', '{"backstage":[{"agent":"tutor","duration_ms":3,"input_tokens":100,"output_tokens":20}],"turn_number":1}');
INSERT INTO session_events VALUES (46, '01a2c1f6-671e-767a-aca9-3a834d3cb53e', '2026-12-29T13:21:20.693664Z', 'message_saved', 'student', '{"message_id":"01a2c1f6-6735-73cf-8882-12ef982b1af9","role":"student","turn_number":2}');
INSERT INTO session_events VALUES (47, '01a2c1f6-671e-767a-aca9-3a834d3cb53e', '2026-12-29T13:21:20.701314Z', 'message_saved', 'system', '{"message_id":"01a2c1f6-673d-7399-8604-8f7de92a177f","role":"tutor","turn_number":2}');
INSERT INTO session_events VALUES (48, '01a2c1f6-671e-767a-aca9-3a834d3cb53e', '2026-12-29T13:21:20.701314Z', 'status_changed', 'system', '{"from":"active","reason":"last_turn","to":"completed"}');
INSERT INTO session_events VALUES (49, '01a2c1f6-671e-767a-aca9-3a834d3cb53e', '2026-12-29T13:21:20.701314Z', 'export_queued', 'system', '{"destination":"moodle","due_at":"2026-12-29T13:21:20.701314Z"}');
INSERT INTO session_events VALUES (50, '01a2c1f6-671e-767a-aca9-3a834d3cb53e', '2026-12-29T13:21:20.701314Z', 'export_queued', 'system', '{"destination":"lti_score","due_at":"2026-12-29T13:21:20.701314Z"}');
INSERT INTO session_events VALUES (51, '01a2c1f6-671e-767a-aca9-3a834d3cb53e', '2026-12-29T13:21:20.701314Z', 'turn_answered', 'system', '{"backstage":[{"agent":"tutor","duration_ms":3,"input_tokens":100,"output_tokens":20}],"turn_number":2}');
INSERT INTO session_events VALUES (52, '01a2c1f6-671e-767a-aca9-3a834d3cb53e', '2026-12-29T13:21:20.712708Z', 'export_delivered', 'system', '{"destination":"lti_score","receipt":{"score":100,"superseded":false},"recipient":{"course_id":"4","site":"http://platform.invalid","user":"8"}}');
INSERT INTO session_events VALUES (53, '01a2c1f6-671e-767a-aca9-3a834d3cb53e', '2026-12-29T13:21:20.716695Z', 'export_delivered', 'system', '{"destination":"moodle","receipt":{"note_id":2},"recipient":{"course_id":"4","site":"http://platform.invalid/","user":"8","user_field":"id"}}');
INSERT INTO session_events VALUES (54, '01a2c1f6-671e-767a-aca9-3a834d3cb53e', '2026-12-29T13:21:20.716695Z', 'status_changed', 'system', '{"from":"completed","reason":"delivered","to":"exported"}');
INSERT INTO session_events VALUES (55, '01a2c1f6-671e-767a-aca9-3a834d3cb53e', '2026-12-29T13:21:20.724964Z', 'session_set_aside', 'teacher:3', '{}');
INSERT INTO session_events VALUES (56, '01a2c1f6-6764-76c9-85fa-6f0e3c6ae8c6', '2026-12-29T13:21:20.741562Z', 'session_created', 'launch', '{"max_turns":2,"mode":"socratic"}');
INSERT INTO session_events VALUES (57, '01a2c1f6-6764-76c9-85fa-6f0e3c6ae8c6', '2026-12-29T13:21:20.751924Z', 'message_saved', 'student', '{"message_id":"01a2c1f6-6770-7319-b88d-f2e2302454fb","role":"student","turn_number":1}');
INSERT INTO session_events VALUES (58, '01a2c1f6-6764-76c9-85fa-6f0e3c6ae8c6', '2026-12-29T13:21:20.760316Z', 'message_saved', 'system', '{"message_id":"01a2c1f6-6778-7485-a272-477db27f3c72","role":"tutor","turn_number":1}');
INSERT INTO session_events VALUES (59, '01a2c1f6-6764-76c9-85fa-6f0e3c6ae8c6', '2026-12-29T13:21:20.760316Z', 'turn_answered', 'system', '{"backstage":[{"agent":"tutor","duration_ms":3,"input_tokens":100,"output_tokens":20}],"turn_number":1}');
INSERT INTO session_events VALUES (60, '01a2c1f6-6786-72e1-b6e7-0131ed2c9825', '2026-12-29T13:21:20.775886Z', 'session_created', 'launch', '{"max_turns":1,"mode":"socratic"}');
INSERT INTO session_events VALUES (61, '01a2c1f6-6786-72e1-b6e7-0131ed2c9825', '2026-12-29T13:21:20.784967Z', 'message_saved', 'student', '{"message_id":"01a2c1f6-6790-711a-8c98-dd547c7982d2","role":"student","turn_number":1}');
INSERT INTO session_events VALUES (62, '01a2c1f6-6786-72e1-b6e7-0131ed2c9825', '2026-12-29T13:21:20.793329Z', 'message_saved', 'system', '{"message_id":"01a2c1f6-6799-7083-b196-28f9882ac107","role":"tutor","turn_number":1}');
INSERT INTO session_events VALUES (63, '01a2c1f6-6786-72e1-b6e7-0131ed2c9825', '2026-12-29T13:21:20.793329Z', 'status_changed', 'system', '{"from":"active","reason":"last_turn","to":"completed"}');
INSERT INTO session_events VALUES (64, '01a2c1f6-6786-72e1-b6e7-0131ed2c9825', '2026-12-29T13:21:20.793329Z', 'export_queued', 'system', '{"destination":"moodle","due_at":"2026-12-29T13:21:20.793329Z"}');
INSERT INTO session_events VALUES (65, '01a2c1f6-6786-72e1-b6e7-0131ed2c9825', '2026-12-29T13:21:20.793329Z', 'turn_answered', 'system', '{"backstage":[{"agent":"tutor","duration_ms":3,"input_tokens":100,"output_tokens":20}],"turn_number":1}');
INSERT INTO session_events VALUES (66, '01a2c1f6-6786-72e1-b6e7-0131ed2c9825', '2026-12-29T13:21:20.806978Z', 'export_delivered', 'system', '{"destination":"moodle","receipt":{"note_id":3},"recipient":{"course_id":"4","site":"http://platform.invalid/","user":"5","user_field":"id"}}');
INSERT INTO session_events VALUES (67, '01a2c1f6-6786-72e1-b6e7-0131ed2c9825', '2026-12-29T13:21:20.806978Z', 'status_changed', 'system', '{"from":"completed","reason":"delivered","to":"exported"}');
INSERT INTO session_events VALUES (68, '01a2c1f6-67ba-70db-a70b-46ac216fe563', '2026-12-29T13:21:20.826938Z', 'session_created', 'launch', '{"max_turns":2,"mode":"socratic"}');
INSERT INTO session_events VALUES (69, '01a2c1f6-67ba-70db-a70b-46ac216fe563', '2026-12-29T13:21:20.836297Z', 'message_saved', 'student', '{"message_id":"01a2c1f6-67c4-77cc-a078-670ec2b77926","role":"student","turn_number":1}');
INSERT INTO session_events VALUES (70, '01a2c1f6-67ba-70db-a70b-46ac216fe563', '2026-12-29T13:21:20.844519Z', 'message_saved', 'system', '{"message_id":"01a2c1f6-67cc-7327-8c0a-7f430663db6f","role":"tutor","turn_number":1}');
INSERT INTO session_events VALUES (71, '01a2c1f6-67ba-70db-a70b-46ac216fe563', '2026-12-29T13:21:20.844519Z', 'turn_answered', 'system', '{"backstage":[{"agent":"tutor","duration_ms":3,"input_tokens":100,"output_tokens":20}],"turn_number":1}');
INSERT INTO session_events VALUES (79, '01a2c1f6-67eb-7339-858d-2738e17c31c0', '2026-12-29T13:21:20.875764Z', 'session_created', 'admin:settings', '{"max_turns":1,"mode":"socratic"}');
INSERT INTO session_events VALUES (80, '01a2c1f6-67eb-7339-858d-2738e17c31c0', '2026-12-29T13:21:20.880261Z', 'message_saved', 'admin:settings', '{"message_id":"01a2c1f6-67f0-715a-bfc7-50dca6b4dda5","role":"student","turn_number":1}');
INSERT INTO session_events VALUES (81, '01a2c1f6-67eb-7339-858d-2738e17c31c0', '2026-12-29T13:21:20.883022Z', 'message_saved', 'admin:settings', '{"message_id":"01a2c1f6-67f3-7117-9b97-fb7b7ecd7ce4","role":"tutor","turn_number":1}');
INSERT INTO session_events VALUES (82, '01a2c1f6-67eb-7339-858d-2738e17c31c0', '2026-12-29T13:21:20.883022Z', 'status_changed', 'admin:settings', '{"from":"active","reason":"last_turn","to":"completed"}');
INSERT INTO session_events VALUES (83, '01a2c1f6-67eb-7339-858d-2738e17c31c0', '2026-12-29T13:21:20.883022Z', 'export_queued', 'admin:settings', '{"destination":"moodle","due_at":"2026-12-29T13:21:20.883022Z"}');
INSERT INTO session_events VALUES (84, '01a2c1f6-67eb-7339-858d-2738e17c31c0', '2026-12-29T13:21:20.889844Z', 'export_failed', 'system', '{"destination":"moodle","error":{"code":"MOODLE_INVALID_PAYLOAD","phrase":{"args":{"course":"4","user":"1"},"id":"moodle-not-enrolled"}},"next_retry_at":null,"recipient":{"course_id":"4","site":"http://platform.invalid/","user":"1","user_field":"id"},"retry_count":1}');
INSERT INTO session_events VALUES (85, '01a2c1f6-67eb-7339-858d-2738e17c31c0', '2026-12-29T13:21:20.889844Z', 'status_changed', 'system', '{"from":"completed","reason":"attempt_failed","to":"export_failed"}');
INSERT INTO session_events VALUES (86, '01a2c1f6-680b-7696-8d65-f6e2497f1434', '2026-12-29T13:21:20.908772Z', 'session_created', 'admin:settings', '{"max_turns":1,"mode":"socratic"}');
INSERT INTO session_events VALUES (87, '01a2c1f6-680b-7696-8d65-f6e2497f1434', '2026-12-29T13:21:20.912909Z', 'message_saved', 'admin:settings', '{"message_id":"01a2c1f6-6810-7364-b4ae-166524f93c00","role":"student","turn_number":1}');
INSERT INTO session_events VALUES (88, '01a2c1f6-680b-7696-8d65-f6e2497f1434', '2026-12-29T13:21:20.915973Z', 'message_saved', 'admin:settings', '{"message_id":"01a2c1f6-6814-7741-b7bd-6983b6e39352","role":"tutor","turn_number":1}');
INSERT INTO session_events VALUES (89, '01a2c1f6-680b-7696-8d65-f6e2497f1434', '2026-12-29T13:21:20.915973Z', 'status_changed', 'admin:settings', '{"from":"active","reason":"last_turn","to":"completed"}');
INSERT INTO session_events VALUES (90, '01a2c1f6-680b-7696-8d65-f6e2497f1434', '2026-12-29T13:21:20.915973Z', 'export_queued', 'admin:settings', '{"destination":"moodle","due_at":"2026-12-29T13:21:20.915973Z"}');
INSERT INTO session_events VALUES (91, '01a2c1f6-680b-7696-8d65-f6e2497f1434', '2026-12-29T13:21:20.919368Z', 'export_cancelled', 'admin:settings', '{"destination":"moodle"}');
INSERT INTO session_events VALUES (92, '01a2c1f6-6823-70ae-9c1d-f0e7c657b7ba', '2026-12-29T13:21:20.932379Z', 'session_created', 'launch', '{"max_turns":2,"mode":"socratic"}');
INSERT INTO session_events VALUES (93, '01a2c1f6-6823-70ae-9c1d-f0e7c657b7ba', '2026-12-29T13:21:20.941161Z', 'message_saved', 'student', '{"message_id":"01a2c1f6-682d-7708-96af-e5267f6dcbf8","role":"student","turn_number":1}');
INSERT INTO session_events VALUES (94, '01a2c1f6-6823-70ae-9c1d-f0e7c657b7ba', '2026-12-29T13:21:20.948938Z', 'message_saved', 'system', '{"message_id":"01a2c1f6-6834-72fd-a57e-352fdc18e5ac","role":"tutor","turn_number":1}');
INSERT INTO session_events VALUES (95, '01a2c1f6-6823-70ae-9c1d-f0e7c657b7ba', '2026-12-29T13:21:20.948938Z', 'turn_answered', 'system', '{"backstage":[{"agent":"tutor","duration_ms":3,"input_tokens":100,"output_tokens":20}],"turn_number":1}');
INSERT INTO session_events VALUES (96, '01a2c1f6-6823-70ae-9c1d-f0e7c657b7ba', '2026-12-29T13:21:20.953885Z', 'message_saved', 'student', '{"message_id":"01a2c1f6-6839-73e1-9137-0a75dce3b594","role":"student","turn_number":2}');
INSERT INTO session_events VALUES (97, '01a2c1f6-6823-70ae-9c1d-f0e7c657b7ba', '2026-12-29T13:21:20.962028Z', 'message_saved', 'system', '{"message_id":"01a2c1f6-6842-7185-9f18-c45ed8b50757","role":"tutor","turn_number":2}');
INSERT INTO session_events VALUES (98, '01a2c1f6-6823-70ae-9c1d-f0e7c657b7ba', '2026-12-29T13:21:20.962028Z', 'status_changed', 'system', '{"from":"active","reason":"last_turn","to":"completed"}');
INSERT INTO session_events VALUES (99, '01a2c1f6-6823-70ae-9c1d-f0e7c657b7ba', '2026-12-29T13:21:20.962028Z', 'export_queued', 'system', '{"destination":"moodle","due_at":"2026-12-29T13:21:20.962028Z"}');
INSERT INTO session_events VALUES (100, '01a2c1f6-6823-70ae-9c1d-f0e7c657b7ba', '2026-12-29T13:21:20.962028Z', 'export_queued', 'system', '{"destination":"lti_score","due_at":"2026-12-29T13:21:20.962028Z"}');
INSERT INTO session_events VALUES (101, '01a2c1f6-6823-70ae-9c1d-f0e7c657b7ba', '2026-12-29T13:21:20.962028Z', 'turn_answered', 'system', '{"backstage":[{"agent":"tutor","duration_ms":3,"input_tokens":100,"output_tokens":20}],"turn_number":2}');
INSERT INTO session_events VALUES (102, '01a2c1f6-6846-76a2-87f1-62160b64359e', '2026-12-29T13:21:20.967351Z', 'session_created', 'teacher:3', '{"max_turns":2,"mode":"socratic"}');
INSERT INTO session_events VALUES (103, '01a2c1f6-6846-76a2-87f1-62160b64359e', '2026-12-29T13:21:20.975636Z', 'message_saved', 'student', '{"message_id":"01a2c1f6-684f-75e2-a82a-164530d8c491","role":"student","turn_number":1}');
INSERT INTO session_events VALUES (104, '01a2c1f6-6846-76a2-87f1-62160b64359e', '2026-12-29T13:21:20.982978Z', 'message_saved', 'system', '{"message_id":"01a2c1f6-6857-7414-9c89-c6d63c7e5762","role":"tutor","turn_number":1}');
INSERT INTO session_events VALUES (105, '01a2c1f6-6846-76a2-87f1-62160b64359e', '2026-12-29T13:21:20.982978Z', 'turn_answered', 'system', '{"backstage":[{"agent":"tutor","duration_ms":3,"input_tokens":100,"output_tokens":20}],"turn_number":1}');
INSERT INTO session_events VALUES (106, '01a2c1f6-6846-76a2-87f1-62160b64359e', '2026-12-29T13:21:20.987618Z', 'message_saved', 'student', '{"message_id":"01a2c1f6-685b-71a2-9837-0b446fab9a6d","role":"student","turn_number":2}');
INSERT INTO session_events VALUES (107, '01a2c1f6-6846-76a2-87f1-62160b64359e', '2026-12-29T13:21:20.995008Z', 'message_saved', 'system', '{"message_id":"01a2c1f6-6863-7031-b3f9-ecbaa532bad5","role":"tutor","turn_number":2}');
INSERT INTO session_events VALUES (108, '01a2c1f6-6846-76a2-87f1-62160b64359e', '2026-12-29T13:21:20.995008Z', 'status_changed', 'system', '{"from":"active","reason":"last_turn","to":"completed"}');
INSERT INTO session_events VALUES (109, '01a2c1f6-6846-76a2-87f1-62160b64359e', '2026-12-29T13:21:20.995008Z', 'turn_answered', 'system', '{"backstage":[{"agent":"tutor","duration_ms":3,"input_tokens":100,"output_tokens":20}],"turn_number":2}');
INSERT INTO session_events VALUES (110, '01a2c1f6-6865-71dd-babe-c8840c0eb82b', '2026-12-29T13:21:20.998635Z', 'session_created', 'admin:settings', '{"max_turns":3,"mode":"socratic"}');
INSERT INTO session_events VALUES (111, '01a2c1f6-6865-71dd-babe-c8840c0eb82b', '2026-12-29T13:21:21.004003Z', 'message_saved', 'admin:settings', '{"message_id":"01a2c1f6-686c-7203-81b7-e3ed615601d9","role":"student","turn_number":1}');
INSERT INTO session_events VALUES (112, '01a2c1f6-6865-71dd-babe-c8840c0eb82b', '2026-12-29T13:21:21.010930Z', 'message_saved', 'system', '{"message_id":"01a2c1f6-6872-7576-8ed3-9e31dd188c3d","role":"tutor","turn_number":1}');
INSERT INTO session_events VALUES (113, '01a2c1f6-6865-71dd-babe-c8840c0eb82b', '2026-12-29T13:21:21.010930Z', 'turn_answered', 'system', '{"backstage":[{"agent":"tutor","duration_ms":3,"input_tokens":100,"output_tokens":20}],"turn_number":1}');
INSERT INTO export_queue VALUES ('01a2c1f6-66ba-7575-9006-32331478b04d', '01a2c1f6-668d-776a-8dec-c12857d5fb8e', 'moodle', 'delivered', 0, 1, NULL, NULL, NULL, '2026-12-29T13:21:20.569897Z', '2026-12-29T13:21:20.569897Z', NULL, '{"note_id":1}', NULL);
INSERT INTO export_queue VALUES ('01a2c1f6-66ba-7575-9006-3234cc4c842e', '01a2c1f6-668d-776a-8dec-c12857d5fb8e', 'lti_score', 'delivered', 0, 1, NULL, NULL, NULL, '2026-12-29T13:21:20.569897Z', '2026-12-29T13:21:20.569897Z', NULL, '{"score":100,"superseded":false}', NULL);
INSERT INTO export_queue VALUES ('01a2c1f6-673d-7399-8604-8f7e89998882', '01a2c1f6-671e-767a-aca9-3a834d3cb53e', 'moodle', 'delivered', 0, 1, NULL, NULL, NULL, '2026-12-29T13:21:20.701314Z', '2026-12-29T13:21:20.701314Z', NULL, '{"note_id":2}', NULL);
INSERT INTO export_queue VALUES ('01a2c1f6-673d-7399-8604-8f7fca975b4d', '01a2c1f6-671e-767a-aca9-3a834d3cb53e', 'lti_score', 'delivered', 0, 1, NULL, NULL, NULL, '2026-12-29T13:21:20.701314Z', '2026-12-29T13:21:20.701314Z', NULL, '{"score":100,"superseded":false}', NULL);
INSERT INTO export_queue VALUES ('01a2c1f6-6799-7083-b196-28faee28285d', '01a2c1f6-6786-72e1-b6e7-0131ed2c9825', 'moodle', 'delivered', 0, 1, NULL, NULL, NULL, '2026-12-29T13:21:20.793329Z', '2026-12-29T13:21:20.793329Z', NULL, '{"note_id":3}', NULL);
INSERT INTO export_queue VALUES ('01a2c1f6-67f3-7117-9b97-fb7c4874ba84', '01a2c1f6-67eb-7339-858d-2738e17c31c0', 'moodle', 'dead', 1, 1, NULL, NULL, NULL, '2026-12-29T13:21:20.883022Z', '2026-12-29T13:21:20.883022Z', '{"code":"MOODLE_INVALID_PAYLOAD","phrase":{"id":"moodle-not-enrolled","args":{"course":"4","user":"1"}}}', NULL, '{"chapter":{"course_id":"4","id":"c-1","title":"Seasons"},"conversation":[{"student_message":{"ai_probability":null,"ai_verdict":null,"content":"The tilt.","flags":[],"timestamp":"2026-12-29T13:21:20.880261Z"},"turn":1,"tutor_response":{"content":"What does it change?","timestamp":"2026-12-29T13:21:20.883022Z"}}],"metrics":{"avg_ai_probability":null,"avg_response_time_seconds":0.004497,"flags_triggered":[],"total_words_student":2,"total_words_tutor":4},"mode":"socratic","question":{"id":null,"text":"Why is summer warm?"},"session_id":"01a2c1f6-67eb-7339-858d-2738e17c31c0","session_info":{"completed_at":"2026-12-29T13:21:20.883022Z","duration_seconds":0,"started_at":"2026-12-29T13:21:20.875764Z","total_interactions":1},"student":{"email":null,"external_id":"1","id":"s-3","name":"Student 1"}}');
INSERT INTO export_queue VALUES ('01a2c1f6-6814-7741-b7bd-69847401744c', '01a2c1f6-680b-7696-8d65-f6e2497f1434', 'moodle', 'cancelled', 0, 0, NULL, NULL, NULL, '2026-12-29T13:21:20.915973Z', '2026-12-29T13:21:20.915973Z', NULL, NULL, NULL);
INSERT INTO export_queue VALUES ('01a2c1f6-6842-7185-9f18-c45f2c86afca', '01a2c1f6-6823-70ae-9c1d-f0e7c657b7ba', 'moodle', 'pending', 0, 0, '2026-12-29T13:21:20.962028Z', NULL, NULL, '2026-12-29T13:21:20.962028Z', '2026-12-29T13:21:20.962028Z', NULL, NULL, NULL);
INSERT INTO export_queue VALUES ('01a2c1f6-6842-7185-9f18-c460eb100af2', '01a2c1f6-6823-70ae-9c1d-f0e7c657b7ba', 'lti_score', 'pending', 0, 0, '2026-12-29T13:21:20.962028Z', NULL, NULL, '2026-12-29T13:21:20.962028Z', '2026-12-29T13:21:20.962028Z', NULL, NULL, NULL);
INSERT INTO export_destinations VALUES ('moodle', 1, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO export_destinations VALUES ('lti_score', 1, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO api_keys VALUES ('0844a9b3', 'admin', 'Sample key', 'e-GHSoiccV0WKxER7Ue_DSw2yarNyEmRg-GFM4nUVBk', '2026-12-29T13:21:19.939690Z', NULL);
INSERT INTO shared_values VALUES ('session_token_key', '2ex-gLZ57IVcj_61BS82v26O9U01CxWgHcZLVYABIJs');
INSERT INTO tallies VALUES ('sessions', 'ended', 0);
INSERT INTO tallies VALUES ('sessions', 'exported', 0);
INSERT INTO tallies VALUES ('sessions', 'ended', 1);
INSERT INTO tallies VALUES ('moodle', 'delivered', 1);
INSERT INTO tallies VALUES ('sessions', 'exported', 1);
INSERT INTO tallies VALUES ('lti_score', 'delivered', 1);
INSERT INTO tallies VALUES ('sessions', 'ended', 1);
INSERT INTO tallies VALUES ('lti_score', 'delivered', 1);
INSERT INTO tallies VALUES ('sessions', 'exported', 1);
INSERT INTO tallies VALUES ('moodle', 'delivered', 1);
INSERT INTO tallies VALUES ('sessions', 'ended', 1);
INSERT INTO tallies VALUES ('sessions', 'exported', 1);
INSERT INTO tallies VALUES ('moodle', 'delivered', 1);
INSERT INTO tallies VALUES ('sessions', 'ended', 1);
INSERT INTO tallies VALUES ('sessions', 'exported', 1);
INSERT INTO tallies VALUES ('moodle', 'delivered', 1);
INSERT INTO tallies VALUES ('sessions', 'ended', 1);
INSERT INTO tallies VALUES ('moodle', 'dead', 1);
INSERT INTO tallies VALUES ('sessions', 'ended', 1);
INSERT INTO tallies VALUES ('moodle', 'cancelled', 1);
INSERT INTO tallies VALUES ('sessions', 'ended', 1);
INSERT INTO tallies VALUES ('moodle', 'delivered', -1);
INSERT INTO tallies VALUES ('sessions', 'ended', -1);
INSERT INTO tallies VALUES ('sessions', 'exported', -1);
INSERT INTO export_attempts VALUES ('delivered', '2026-12-29T13:21:20.604262Z', 'moodle', 1);
INSERT INTO export_attempts VALUES ('delivered', '2026-12-29T13:21:20.607549Z', 'lti_score', 1);
INSERT INTO export_attempts VALUES ('delivered', '2026-12-29T13:21:20.712708Z', 'lti_score', 1);
INSERT INTO export_attempts VALUES ('delivered', '2026-12-29T13:21:20.716695Z', 'moodle', 1);
INSERT INTO export_attempts VALUES ('delivered', '2026-12-29T13:21:20.806978Z', 'moodle', 1);
INSERT INTO export_attempts VALUES ('delivered', '2026-12-29T13:21:20.866603Z', 'moodle', 1);
INSERT INTO export_attempts VALUES ('given_up', '2026-12-29T13:21:20.889844Z', 'moodle', 1);
INSERT INTO open_alerts VALUES ('export_dead', 'moodle', '2026-12-29T13:21:20.902153Z', '2026-12-29T13:21:20.902153Z');
INSERT INTO erasures VALUES (1, '2026-12-29T13:21:21.038835Z', '076d3a8fc7277c9ca3aae3272d64f4a4ab0a8bcb5cf1697a77a938c6e4004d00', 1, 2);
INSERT INTO research_turns VALUES ('01a2c1f6-644c-7706-9fe0-23ed64d3f408', 1, '{"answer":{"next_step":"explore","reasoning":"An observation.","agent_call":null,"focal_argument":{"intent":"unclear","subject":"LLM assistants and productivity","population":null,"metrics":null,"article_type":null},"options":[],"choice":null,"conflict":null,"artifact":null,"end_proposed":false,"backstage":[{"agent":"decision","duration_ms":89,"input_tokens":100,"output_tokens":20},{"agent":"communicator","duration_ms":6,"input_tokens":100,"output_tokens":20}]},"assumption":null,"topic":1}');
INSERT INTO research_turns VALUES ('01a2c1f6-644c-7706-9fe0-23ed64d3f408', 2, '{"answer":{"next_step":"call_agent","reasoning":"An observation.","agent_call":{"agent":"structurer","justification":"It is time."},"focal_argument":{"intent":"unclear","subject":"LLM assistants and productivity","population":null,"metrics":null,"article_type":null},"options":[],"choice":null,"conflict":null,"artifact":null,"end_proposed":false,"backstage":[{"agent":"decision","duration_ms":7,"input_tokens":100,"output_tokens":20},{"agent":"structurer","duration_ms":6,"input_tokens":100,"output_tokens":20},{"agent":"communicator","duration_ms":3,"input_tokens":100,"output_tokens":20}]},"assumption":null,"topic":1}');
INSERT INTO research_turns VALUES ('01a2c1f6-644c-7706-9fe0-23ed64d3f408', 3, '{"answer":{"next_step":"call_agent","reasoning":"An observation.","agent_call":{"agent":"researcher","justification":"It is time."},"focal_argument":{"intent":"unclear","subject":"LLM assistants and productivity","population":null,"metrics":null,"article_type":null},"options":[],"choice":null,"conflict":null,"artifact":null,"end_proposed":false,"backstage":[{"agent":"decision","duration_ms":7,"input_tokens":100,"output_tokens":20},{"agent":"researcher","duration_ms":16,"input_tokens":200,"output_tokens":40},{"agent":"communicator","duration_ms":5,"input_tokens":100,"output_tokens":20}]},"assumption":null,"topic":1}');
INSERT INTO research_turns VALUES ('01a2c1f6-644c-7706-9fe0-23ed64d3f408', 4, '{"answer":{"next_step":"call_agent","reasoning":"An observation.","agent_call":{"agent":"writer","justification":"It is time."},"focal_argument":{"intent":"unclear","subject":"LLM assistants and productivity","population":null,"metrics":null,"article_type":null},"options":[],"choice":null,"conflict":null,"artifact":null,"end_proposed":false,"backstage":[{"agent":"decision","duration_ms":7,"input_tokens":100,"output_tokens":20},{"agent":"writer","duration_ms":9,"input_tokens":100,"output_tokens":20},{"agent":"communicator","duration_ms":3,"input_tokens":100,"output_tokens":20}]},"assumption":null,"topic":1}');
INSERT INTO artifacts VALUES ('01a2c1f6-644c-7706-9fe0-23ed64d3f408', 2, 'question', 1, '{"context":"Small teams.","contribution":"A measure.","elements":[{"name":"Population","value":"Teams"}],"framework":"PICO","markdown":"# Research question\n\nDo assistants shorten sprints?\n\n## Context\n\nSmall teams.\n\n## Problem\n\nNobody has measured it.\n\n## Contribution\n\nA measure.\n\n## PICO elements\n\n- Population: Teams\n","problem":"Nobody has measured it.","question":"Do assistants shorten sprints?"}');
INSERT INTO artifacts VALUES ('01a2c1f6-644c-7706-9fe0-23ed64d3f408', 3, 'literature', 1, '{"is_empty":false,"keywords":"llm sprint productivity","markdown":"# Literature\n\nThe evidence is thin.\n\n## In support\n\n- [1] Teams were faster.\n\n## Against\n\n- [2] (retracted) It claimed too much.\n\n## Works that OpenAlex found for \"llm sprint productivity\"\n\n- [1] A. Example (2024). Assistants and sprint times. Journal of Stand-ins. https://doi.org/10.5555/real.1\n- [2] (retracted) B. Sample (2024). Assistants double all output. Journal of Stand-ins. https://doi.org/10.5555/real.2\n- [3] Bare. https://openalex.example/W3\n","opposing":[{"finding":"It claimed too much.","work":2}],"search":"found","summary":"The evidence is thin.","supporting":[{"finding":"Teams were faster.","work":1}],"works":[{"authors":["A. Example"],"cited_by_count":7,"doi":"10.5555/real.1","id":"https://openalex.example/W1","is_retracted":false,"number":1,"title":"Assistants and sprint times","venue":"Journal of Stand-ins","year":2024},{"authors":["B. Sample"],"cited_by_count":7,"doi":"10.5555/real.2","id":"https://openalex.example/W2","is_retracted":true,"number":2,"title":"Assistants double all output","venue":"Journal of Stand-ins","year":2024},{"authors":[],"cited_by_count":null,"doi":null,"id":"https://openalex.example/W3","is_retracted":false,"number":3,"title":"Bare","venue":null,"year":null}]}');
INSERT INTO artifacts VALUES ('01a2c1f6-644c-7706-9fe0-23ed64d3f408', 4, 'article', 1, '{"markdown":"# Assistants and sprints\n\n## Introduction\n\nTeams were faster [1].\n\n## References\n\n- [1] A. Example (2024). Assistants and sprint times. Journal of Stand-ins. https://doi.org/10.5555/real.1\n- [2] (retracted) B. Sample (2024). Assistants double all output. Journal of Stand-ins. https://doi.org/10.5555/real.2\n- [3] Bare. https://openalex.example/W3\n\n## Still missing\n\n- A check of the method, for the question as it now stands.\n","missing":["A check of the method, for the question as it now stands."],"objections":[],"references":[{"authors":["A. Example"],"cited_by_count":7,"doi":"10.5555/real.1","id":"https://openalex.example/W1","is_retracted":false,"number":1,"title":"Assistants and sprint times","venue":"Journal of Stand-ins","year":2024},{"authors":["B. Sample"],"cited_by_count":7,"doi":"10.5555/real.2","id":"https://openalex.example/W2","is_retracted":true,"number":2,"title":"Assistants double all output","venue":"Journal of Stand-ins","year":2024},{"authors":[],"cited_by_count":null,"doi":null,"id":"https://openalex.example/W3","is_retracted":false,"number":3,"title":"Bare","venue":null,"year":null}],"title":"Assistants and sprints"}');
INSERT INTO observations VALUES ('01a2c1f6-644c-7706-9fe0-23ed64d3f408', 1, '{"claim":"Assistants help.","completeness":0.5,"concepts":["sprint"],"contradictions":[],"insight":{"confidence":0.8,"relevance":"full","suggestion":"Ask for the metric."},"open_questions":["Where?"],"propositions":[{"solidity":0.4,"support":"observed","text":"I saw it."},{"solidity":1.0,"support":"evidenced","text":"Logs show it."}],"solidity":0.7,"summary":"They talk of assistants.","unexamined_assumptions":["Speed is good."]}');
INSERT INTO observations VALUES ('01a2c1f6-644c-7706-9fe0-23ed64d3f408', 2, '{"claim":"Assistants help.","completeness":0.5,"concepts":["sprint"],"contradictions":[],"insight":{"confidence":0.8,"relevance":"full","suggestion":"Ask for the metric."},"open_questions":["Where?"],"propositions":[{"solidity":0.4,"support":"observed","text":"I saw it."},{"solidity":1.0,"support":"evidenced","text":"Logs show it."}],"solidity":0.7,"summary":"They talk of assistants.","unexamined_assumptions":["Speed is good."]}');
INSERT INTO observations VALUES ('01a2c1f6-644c-7706-9fe0-23ed64d3f408', 3, '{"claim":"Assistants help.","completeness":0.5,"concepts":["sprint"],"contradictions":[],"insight":{"confidence":0.8,"relevance":"full","suggestion":"Ask for the metric."},"open_questions":["Where?"],"propositions":[{"solidity":0.4,"support":"observed","text":"I saw it."},{"solidity":1.0,"support":"evidenced","text":"Logs show it."}],"solidity":0.7,"summary":"They talk of assistants.","unexamined_assumptions":["Speed is good."]}');
INSERT INTO observations VALUES ('01a2c1f6-644c-7706-9fe0-23ed64d3f408', 4, '{"claim":"Assistants help.","completeness":0.5,"concepts":["sprint"],"contradictions":[],"insight":{"confidence":0.8,"relevance":"full","suggestion":"Ask for the metric."},"open_questions":["Where?"],"propositions":[{"solidity":0.4,"support":"observed","text":"I saw it."},{"solidity":1.0,"support":"evidenced","text":"Logs show it."}],"solidity":0.7,"summary":"They talk of assistants.","unexamined_assumptions":["Speed is good."]}');
INSERT INTO memories VALUES (1, '01a2c1f6-644c-7706-9fe0-23ed64d3f408', 1, 'summary', 0, 'They talk of assistants.', 'they talk of assistants');
INSERT INTO memories VALUES (2, '01a2c1f6-644c-7706-9fe0-23ed64d3f408', 1, 'cognitive_model', 0, 'Assistants help.; I saw it.; Logs show it.; sprint; Where?; Speed is good.', 'assistants help i saw it logs show it sprint where speed is good');
INSERT INTO memories VALUES (3, '01a2c1f6-644c-7706-9fe0-23ed64d3f408', 2, 'summary', 0, 'They talk of assistants.', 'they talk of assistants');
INSERT INTO memories VALUES (4, '01a2c1f6-644c-7706-9fe0-23ed64d3f408', 2, 'cognitive_model', 0, 'Assistants help.; I saw it.; Logs show it.; sprint; Where?; Speed is good.', 'assistants help i saw it logs show it sprint where speed is good');
INSERT INTO memories VALUES (5, '01a2c1f6-644c-7706-9fe0-23ed64d3f408', 3, 'summary', 0, 'They talk of assistants.', 'they talk of assistants');
INSERT INTO memories VALUES (6, '01a2c1f6-644c-7706-9fe0-23ed64d3f408', 3, 'cognitive_model', 0, 'Assistants help.; I saw it.; Logs show it.; sprint; Where?; Speed is good.', 'assistants help i saw it logs show it sprint where speed is good');
INSERT INTO memories VALUES (7, '01a2c1f6-644c-7706-9fe0-23ed64d3f408', 4, 'summary', 0, 'They talk of assistants.', 'they talk of assistants');
INSERT INTO memories VALUES (8, '01a2c1f6-644c-7706-9fe0-23ed64d3f408', 4, 'cognitive_model', 0, 'Assistants help.; I saw it.; Logs show it.; sprint; Where?; Speed is good.', 'assistants help i saw it logs show it sprint where speed is good');
INSERT INTO lti_platforms VALUES ('http://platform.invalid', 'tutorclient', '["1"]', 'http://platform.invalid/mod/lti/auth.php', 'http://platform.invalid/mod/lti/token.php', 'http://platform.invalid/mod/lti/certs.php', '2026-12-29T13:21:19.907188Z');
INSERT INTO lti_tickets VALUES ('MHYyeetCaVMMeaBtRgGFYDvWvGCjEPtZHp-ATvBB0HI', NULL, NULL, '2026-12-30T13:21:20.379782Z');
INSERT INTO lti_tickets VALUES ('tT5pZJxaXIxsJkP1ddxWS3ObANiV1bs4G94zTKIVugA', 'lti:http://platform.invalid#3', '{"teacher":{"id":"lti:http://platform.invalid#3","user_id":"3","name":"Teacher 3","email":null},"issuer":"http://platform.invalid","course_id":"4","locale":"en","task":{"add":{"client_id":"tutorclient","deployment_id":"1","return_url":"http://platform.invalid/mod/lti/contentitem_return.php","data":"opaque","takes_scores":true}}}', '2026-12-30T01:21:20.381493Z');
INSERT INTO lti_tickets VALUES ('GDVlszOH4vtXxxpJ_6-f7IuGiHDtLSAW_RjCmiSRC4A', NULL, NULL, '2026-12-30T13:21:20.410837Z');
INSERT INTO lti_tickets VALUES ('PjAPKPcnrcwzF7DRYmvDAaJxXuYgxGfIniiJNyVggMQ', 'lti:http://platform.invalid#3', '{"teacher":{"id":"lti:http://platform.invalid#3","user_id":"3","name":"Teacher 3","email":null},"issuer":"http://platform.invalid","course_id":"4","locale":"en","task":{"teach":"01a2c1f6-661c-7663-88ed-1d295b7c2619"}}', '2026-12-30T01:21:20.415694Z');
INSERT INTO lti_tickets VALUES ('JVBYFx3ORS6FH3MkG6pvUcRVtW9BMLn_IjRFEaBCNTI', NULL, NULL, '2026-12-30T13:21:20.430889Z');
INSERT INTO lti_tickets VALUES ('ksXKljBHnBgi7kVcsleVeIOyK_gP6oW7Md2BM-taSu8', 'lti:http://platform.invalid#3', '{"teacher":{"id":"lti:http://platform.invalid#3","user_id":"3","name":"Teacher 3","email":null},"issuer":"http://platform.invalid","course_id":"4","locale":"en","task":{"add":{"client_id":"tutorclient","deployment_id":"1","return_url":"http://platform.invalid/mod/lti/contentitem_return.php","data":"opaque","takes_scores":true}}}', '2026-12-30T01:21:20.432450Z');
INSERT INTO lti_tickets VALUES ('a_RDiFuTFwFJeIFKRcr0aoBoiQFMAWwNKx00-n3zJcI', NULL, NULL, '2026-12-30T13:21:20.461581Z');
INSERT INTO lti_tickets VALUES ('j3Wxb9I2bPLr1MOBFGKdXoHs3_clDJNUq2w5nEWM4wg', 'lti:http://platform.invalid#3', '{"teacher":{"id":"lti:http://platform.invalid#3","user_id":"3","name":"Teacher 3","email":null},"issuer":"http://platform.invalid","course_id":"4","locale":"en","task":{"teach":"01a2c1f6-664e-77f6-a130-e7dcaef83591"}}', '2026-12-30T01:21:20.465114Z');
INSERT INTO lti_tickets VALUES ('4jg05Y7_-3XU6x96nVJIV6DSI_ZHfpvNWwwWjkQ289w', NULL, NULL, '2026-12-30T13:21:20.475603Z');
INSERT INTO lti_tickets VALUES ('u4wzpR27T3coLe4Nf37yjqQi_AqNBFmLmJ6lD28wV8k', 'lti:http://platform.invalid#2', '{"teacher":{"id":"lti:http://platform.invalid#2","user_id":"2","name":"Teacher 2","email":null},"issuer":"http://platform.invalid","course_id":"9","locale":"en","task":{"teach":"01a2c1f6-665d-762e-8af6-850f34e656b2"}}', '2026-12-30T01:21:20.480145Z');
INSERT INTO lti_tickets VALUES ('EebKcUBR_5KzH0mCiH57fW_Eq9MAJa38-rmSOrlC7j0', NULL, NULL, '2026-12-30T13:21:20.489917Z');
INSERT INTO lti_tickets VALUES ('GKcjD9Jmb3ucDw_fLYyfDZpIOK5I6S3DAPUbB7mFdzs', 'lti:http://platform.invalid#3', '{"teacher":{"id":"lti:http://platform.invalid#3","user_id":"3","name":"Teacher 3","email":null},"issuer":"http://platform.invalid","course_id":"4","locale":"en","task":{"add":{"client_id":"tutorclient","deployment_id":"1","return_url":"http://platform.invalid/mod/lti/contentitem_return.php","data":"opaque","takes_scores":true}}}', '2026-12-30T01:21:20.491568Z');
INSERT INTO lti_tickets VALUES ('vSECjh5t2faqRMcjWvDu8mKAhFTqO3qJOCWQYJg-plE', NULL, NULL, '2026-12-30T13:21:20.521962Z');
INSERT INTO lti_tickets VALUES ('qzpc6zMS7UuIa6sWU22ugau3g8rxw7uDy0FNkc0VTrQ', NULL, NULL, '2026-12-30T13:21:20.630836Z');
INSERT INTO lti_tickets VALUES ('DhQk8r4CcIdAk_eMwIXMLcks_g_jzVvAsj5A6tXkKG0', NULL, NULL, '2026-12-30T13:21:20.666434Z');
INSERT INTO lti_tickets VALUES ('sDnkfc2YpWRqn37Hiy74WTI9HWZhCIcdQ4cv2oBu4R0', NULL, NULL, '2026-12-30T13:21:20.736539Z');
INSERT INTO lti_tickets VALUES ('cD6s_qaUv-Cqn0RxnCdA0-VN1cXa05Q9pp__EdhV1Yw', NULL, NULL, '2026-12-30T13:21:20.771327Z');
INSERT INTO lti_tickets VALUES ('wGQ1PLsyJY3nzayD3C-A9eIaj86J3m1Tk82BYM4-W2g', NULL, NULL, '2026-12-30T13:21:20.822755Z');
INSERT INTO lti_tickets VALUES ('-I8Jn0b6kpAJIG7dYQdLnjobICf16-XNNIXU-VDocqM', NULL, NULL, '2026-12-30T13:21:20.928405Z');
INSERT INTO lti_tickets VALUES ('ZPjFL_JJLpmAS6eK3iEGqxUq8MygM6cuQd18aTDr8o8', NULL, NULL, '2026-12-30T13:21:21.067246Z');
INSERT INTO lti_tickets VALUES ('ZJMwCIBnqInlz7K9QEUor2_QxLPMG4Gczv_IMzMRU0Q', 'lti:http://platform.invalid#3', '{"teacher":{"id":"lti:http://platform.invalid#3","user_id":"3","name":"Teacher 3","email":null},"issuer":"http://platform.invalid","course_id":"4","locale":"en","task":{"teach":"01a2c1f6-661c-7663-88ed-1d295b7c2619"}}', '2026-12-30T01:21:21.073837Z');
INSERT INTO lti_drafts VALUES ('01a2c1f6-6601-739e-931b-11710833b153', 'http://platform.invalid', '4', 'lti:http://platform.invalid#3', '{"mode":"socratic","question":"Why is summer warm?","chapter_text":null,"expected_answer":"Axial tilt","max_turns":2,"persona":"friendly","is_scored":true}');
INSERT INTO lti_drafts VALUES ('01a2c1f6-6633-7567-8682-bda273836ac3', 'http://platform.invalid', '4', 'lti:http://platform.invalid#3', '{"mode":"socratic","question":"Why are there two tides a day?","chapter_text":null,"expected_answer":"Two bulges","max_turns":1,"persona":"friendly","is_scored":false}');
INSERT INTO lti_drafts VALUES ('01a2c1f6-666f-7420-befb-2acbc680721b', 'http://platform.invalid', '4', 'lti:http://platform.invalid#3', '{"mode":"socratic","question":"Why is there no eclipse each month?","chapter_text":null,"expected_answer":"The orbit is tilted","max_turns":1,"persona":"friendly","is_scored":true}');
INSERT INTO lti_activities VALUES ('01a2c1f6-661c-7663-88ed-1d295b7c2619', 'http://platform.invalid', '4', '0', 'tutorclient', 'Course 4', 'Seasons', NULL, 'http://platform.invalid/mod/lti/services.php/lineitems/0/lineitem?type_id=1', '01a2c1f6-6601-739e-931b-11710833b153', 'lti:http://platform.invalid#3', '{"mode":"socratic","question":"Why is winter cold?","chapter_text":"The Earth leans.","expected_answer":"Axial tilt","max_turns":2,"persona":"friendly","is_scored":true}', 1, 0);
INSERT INTO lti_activities VALUES ('01a2c1f6-664e-77f6-a130-e7dcaef83591', 'http://platform.invalid', '4', '1', 'tutorclient', 'Course 4', 'Tides', NULL, NULL, '01a2c1f6-6633-7567-8682-bda273836ac3', 'lti:http://platform.invalid#3', '{"mode":"socratic","question":"Why are there two tides a day?","chapter_text":null,"expected_answer":"Two bulges","max_turns":1,"persona":"friendly","is_scored":false}', 0, 0);
INSERT INTO lti_activities VALUES ('01a2c1f6-665d-762e-8af6-850f34e656b2', 'http://platform.invalid', '9', '2', 'tutorclient', 'Course 9', 'Seasons', NULL, 'http://platform.invalid/mod/lti/services.php/lineitems/2/lineitem?type_id=1', '01a2c1f6-6601-739e-931b-11710833b153', 'lti:http://platform.invalid#3', '{"mode":"socratic","question":"Why is winter cold?","chapter_text":"The Earth leans.","expected_answer":"Axial tilt","max_turns":2,"persona":"friendly","is_scored":true}', 1, 1);
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES ('erasures', 1);
DELETE FROM memory_index_data;
INSERT INTO memory_index_data VALUES (1, X'082844');
INSERT INTO memory_index_data VALUES (10, X'000000010108080008010101020101030101040101050101060101070101080101');
INSERT INTO memory_index_data VALUES (137438953473, X'0000006c09303031613263316636010202010c323365643634643366343038010206010436343463010203010437373036010204010439666530010205010a617373697374616e7473010601010501026f660106010104010474616c6b010601010302036865790106010102040d1109090911090b');
INSERT INTO memory_index_data VALUES (274877906945, X'000000be09303031613263316636020202010c323365643634643366343038020206010436343463020203010437373036020204010439666530020205010a617373697374616e747302060101020104676f6f64020601010e010468656c7002060101030101690206010104020173020601010d02017402080101060501046c6f67730206010107010373617702060101050203686f770206010108020470656564020601010c030472696e74020601010a01057768657265020601010b040d11090909110b0b0808090b0a0a0b0b');
INSERT INTO memory_index_data VALUES (412316860417, X'0000006c09303031613263316636030202010c323365643634643366343038030206010436343463030203010437373036030204010439666530030205010a617373697374616e7473030601010501026f660306010104010474616c6b030601010302036865790306010102040d1109090911090b');
INSERT INTO memory_index_data VALUES (549755813889, X'000000be09303031613263316636040202010c323365643634643366343038040206010436343463040203010437373036040204010439666530040205010a617373697374616e747304060101020104676f6f64040601010e010468656c7004060101030101690406010104020173040601010d02017404080101060501046c6f67730406010107010373617704060101050203686f770406010108020470656564040601010c030472696e74040601010a01057768657265040601010b040d11090909110b0b0808090b0a0a0b0b');
INSERT INTO memory_index_data VALUES (687194767361, X'0000006c09303031613263316636050202010c323365643634643366343038050206010436343463050203010437373036050204010439666530050205010a617373697374616e7473050601010501026f660506010104010474616c6b050601010302036865790506010102040d1109090911090b');
INSERT INTO memory_index_data VALUES (824633720833, X'000000be09303031613263316636060202010c323365643634643366343038060206010436343463060203010437373036060204010439666530060205010a617373697374616e747306060101020104676f6f64060601010e010468656c7006060101030101690606010104020173060601010d02017406080101060501046c6f67730606010107010373617706060101050203686f770606010108020470656564060601010c030472696e74060601010a01057768657265060601010b040d11090909110b0b0808090b0a0a0b0b');
INSERT INTO memory_index_data VALUES (962072674305, X'0000006c09303031613263316636070202010c323365643634643366343038070206010436343463070203010437373036070204010439666530070205010a617373697374616e7473070601010501026f660706010104010474616c6b070601010302036865790706010102040d1109090911090b');
INSERT INTO memory_index_data VALUES (1099511627777, X'000000be09303031613263316636080202010c323365643634643366343038080206010436343463080203010437373036080204010439666530080205010a617373697374616e747308060101020104676f6f64080601010e010468656c7008060101030101690806010104020173080601010d02017408080101060501046c6f67730806010107010373617708060101050203686f770806010108020470656564080601010c030472696e74080601010a01057768657265080601010b040d11090909110b0b0808090b0a0a0b0b');
DELETE FROM memory_index_idx;
INSERT INTO memory_index_idx VALUES (1, X'', 2);
INSERT INTO memory_index_idx VALUES (2, X'', 2);
INSERT INTO memory_index_idx VALUES (3, X'', 2);
INSERT INTO memory_index_idx VALUES (4, X'', 2);
INSERT INTO memory_index_idx VALUES (5, X'', 2);
INSERT INTO memory_index_idx VALUES (6, X'', 2);
INSERT INTO memory_index_idx VALUES (7, X'', 2);
INSERT INTO memory_index_idx VALUES (8, X'', 2);
DELETE FROM memory_index_docsize;
INSERT INTO memory_index_docsize VALUES (1, X'0504');
INSERT INTO memory_index_docsize VALUES (2, X'050d');
INSERT INTO memory_index_docsize VALUES (3, X'0504');
INSERT INTO memory_index_docsize VALUES (4, X'050d');
INSERT INTO memory_index_docsize VALUES (5, X'0504');
INSERT INTO memory_index_docsize VALUES (6, X'050d');
INSERT INTO memory_index_docsize VALUES (7, X'0504');
INSERT INTO memory_index_docsize VALUES (8, X'050d');
DELETE FROM memory_index_config;
INSERT INTO memory_index_config VALUES ('secure-delete', 1);
INSERT INTO memory_index_config VALUES ('version', 4);
CREATE INDEX chat_sessions_by_age ON chat_sessions (created_at, id);
CREATE INDEX chat_sessions_by_status ON chat_sessions (status, created_at);
CREATE INDEX chat_sessions_by_student ON chat_sessions (student_id);
CREATE INDEX chat_sessions_by_chapter ON chat_sessions (chapter_id) WHERE chapter_id IS NOT NULL;
CREATE INDEX chat_sessions_by_course ON chat_sessions (course_id) WHERE course_id IS NOT NULL;
CREATE INDEX session_events_by_session ON session_events (session_id);
CREATE INDEX export_queue_due ON export_queue (destination, next_retry_at)
    WHERE next_retry_at IS NOT NULL;
CREATE INDEX export_queue_leased ON export_queue (lease_expires_at)
    WHERE lease_expires_at IS NOT NULL;
CREATE INDEX export_queue_by_status ON export_queue (status, created_at);
CREATE INDEX export_queue_by_age ON export_queue (created_at, id);
CREATE INDEX export_attempts_by_time ON export_attempts (result, at);
CREATE INDEX lti_tickets_by_end ON lti_tickets (expires_at);
CREATE INDEX lti_tickets_by_holder ON lti_tickets (holder) WHERE holder IS NOT NULL;
CREATE INDEX lti_activities_by_draft ON lti_activities (draft_id) WHERE draft_id IS NOT NULL;
CREATE INDEX chat_sessions_by_activity ON chat_sessions (activity_id) WHERE activity_id IS NOT NULL;
CREATE TRIGGER chat_messages_are_never_edited
BEFORE UPDATE OF id, session_id, turn_number, role, created_at, content ON chat_messages
BEGIN
    SELECT RAISE(ABORT, 'a stored message cannot be edited');
END;
CREATE TRIGGER exports_are_tallied_as_they_come AFTER INSERT ON export_queue
WHEN NEW.status = 'delivered' OR NEW.status IN ('dead', 'cancelled')
BEGIN
    INSERT INTO tallies VALUES (NEW.destination, NEW.status, 1);
END;
CREATE TRIGGER exports_are_tallied_as_they_change AFTER UPDATE OF status ON export_queue
WHEN OLD.status <> NEW.status
BEGIN
    INSERT INTO tallies SELECT OLD.destination, OLD.status, -1
    WHERE OLD.status = 'delivered' OR OLD.status IN ('dead', 'cancelled');
    INSERT INTO tallies SELECT NEW.destination, NEW.status, 1
    WHERE NEW.status = 'delivered' OR NEW.status IN ('dead', 'cancelled');
END;
CREATE TRIGGER exports_are_tallied_as_they_go AFTER DELETE ON export_queue
WHEN OLD.status = 'delivered' OR OLD.status IN ('dead', 'cancelled')
BEGIN
    INSERT INTO tallies VALUES (OLD.destination, OLD.status, -1);
END;
CREATE TRIGGER sessions_are_tallied_as_they_come AFTER INSERT ON chat_sessions
WHEN NEW.completed_at IS NOT NULL AND NOT NEW.is_trial
BEGIN
    INSERT INTO tallies VALUES ('sessions', 'ended', 1);
    INSERT INTO tallies SELECT 'sessions', 'exported', 1 WHERE NEW.exported_at IS NOT NULL;
END;
CREATE TRIGGER sessions_are_tallied_as_they_change AFTER UPDATE OF status ON chat_sessions
WHEN OLD.status <> NEW.status AND NOT NEW.is_trial
BEGIN
    INSERT INTO tallies SELECT 'sessions', 'ended', 1
    WHERE OLD.completed_at IS NULL AND NEW.completed_at IS NOT NULL;
    INSERT INTO tallies SELECT 'sessions', 'exported', 1
    WHERE OLD.exported_at IS NULL AND NEW.exported_at IS NOT NULL;
END;
CREATE TRIGGER sessions_are_tallied_as_they_go AFTER DELETE ON chat_sessions
WHEN OLD.completed_at IS NOT NULL AND NOT OLD.is_trial
BEGIN
    INSERT INTO tallies VALUES ('sessions', 'ended', -1);
    INSERT INTO tallies SELECT 'sessions', 'exported', -1 WHERE OLD.exported_at IS NOT NULL;
END;
CREATE TRIGGER memories_are_indexed_as_they_come AFTER INSERT ON memories
BEGIN
    INSERT INTO memory_index (rowid, session_id, words) VALUES (NEW.id, NEW.session_id, NEW.words);
END;
CREATE TRIGGER memories_leave_the_index_as_they_go AFTER DELETE ON memories
BEGIN
    INSERT INTO memory_index (memory_index, rowid, session_id, words)
    VALUES ('delete', OLD.id, OLD.session_id, OLD.words);
END;
COMMIT;
