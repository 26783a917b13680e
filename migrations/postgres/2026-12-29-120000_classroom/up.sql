-- A course, as its launches have described it.
CREATE TABLE lti_courses (
    issuer      TEXT NOT NULL,
    course_id   TEXT NOT NULL,
    client_id   TEXT NOT NULL,
    -- Where Names and Roles lists its people. Null where the platform offers no list.
    members_url TEXT,
    -- When its teachers are next compared with that list.
    list_due_at TIMESTAMPTZ,
    -- The latest try to read the list succeeded.
    has_list    BOOLEAN NOT NULL DEFAULT FALSE,
    -- Some launch has named a group.
    has_groups  BOOLEAN NOT NULL DEFAULT FALSE,
    PRIMARY KEY (issuer, course_id)
);

-- Somebody who has launched from a course.
CREATE TABLE lti_members (
    issuer               TEXT NOT NULL,
    course_id            TEXT NOT NULL,
    -- In the form of a student_id.
    person_id            TEXT NOT NULL,
    group_ids            JSONB NOT NULL DEFAULT '[]',
    -- The role and time of their latest launch as a teacher. Null for one who does not teach.
    taught_as            TEXT,
    taught_at            TIMESTAMPTZ,
    is_assistant         BOOLEAN NOT NULL DEFAULT FALSE,
    -- A teacher's role in the latest list that was read. Null if they were not in it.
    listed_as            TEXT,
    has_selected_content BOOLEAN NOT NULL DEFAULT FALSE,
    PRIMARY KEY (issuer, course_id, person_id)
);

CREATE INDEX lti_members_by_person ON lti_members (person_id);

INSERT INTO lti_members (issuer, course_id, person_id, taught_as, has_selected_content)
SELECT issuer, course_id, person_id, 'instructor', max(selected) = 1
FROM (
    SELECT issuer, course_id, author AS person_id, 1 AS selected FROM lti_drafts
    UNION ALL
    SELECT issuer, course_id, author, 0 FROM lti_activities WHERE NOT is_borrowed
    UNION ALL
    SELECT pass ->> 'issuer', pass ->> 'course_id', holder, 0 FROM lti_tickets
) AS teachers
WHERE person_id IS NOT NULL
GROUP BY issuer, course_id, person_id;

-- The tickets that launches hand out, and the tokens that those are exchanged for, by their hashes.
CREATE TABLE lti_tokens (
    hash       TEXT PRIMARY KEY NOT NULL,
    issuer     TEXT NOT NULL,
    course_id  TEXT NOT NULL,
    person_id  TEXT NOT NULL,
    is_teacher BOOLEAN NOT NULL,
    scope      JSONB NOT NULL,
    -- Each use moves it, up to ends_at.
    expires_at TIMESTAMPTZ NOT NULL,
    ends_at    TIMESTAMPTZ NOT NULL
);

CREATE INDEX lti_tokens_by_end ON lti_tokens (expires_at);
CREATE INDEX lti_tokens_by_person ON lti_tokens (person_id);

-- This ends the teachers' passes. Invitations and spent nonces stay.
DELETE FROM lti_tickets WHERE holder IS NOT NULL;
DROP INDEX lti_tickets_by_holder;
ALTER TABLE lti_tickets DROP COLUMN holder;
ALTER TABLE lti_tickets DROP COLUMN pass;

-- Every plan that was ever saved. An activity's own is the one with the activity's version.
CREATE TABLE lti_plans (
    id          UUID PRIMARY KEY NOT NULL,
    -- Null, with version 0, for the plan of a draft.
    activity_id UUID REFERENCES lti_activities (id),
    version     INTEGER NOT NULL,
    -- The draft that the link named at the time. A copy made then names it too.
    draft_id    UUID REFERENCES lti_drafts (id),
    course_id   TEXT NOT NULL,
    author      TEXT,
    -- It came from another course, so only its author is shown the expected answer.
    is_borrowed BOOLEAN NOT NULL,
    saved_at    TIMESTAMPTZ,
    plan        JSONB NOT NULL,
    -- The link's description at the time, where it named no draft. A copy made then has it too.
    description TEXT,
    UNIQUE (activity_id, version)
);

CREATE INDEX lti_plans_by_draft ON lti_plans (draft_id) WHERE draft_id IS NOT NULL;
CREATE INDEX lti_plans_by_author ON lti_plans (author) WHERE author IS NOT NULL;

INSERT INTO lti_plans (id, activity_id, version, draft_id, course_id, author, is_borrowed, plan, description)
SELECT id, NULL, 0, id, course_id, author, FALSE, plan, NULL FROM lti_drafts
UNION ALL
SELECT id, id, 1, draft_id, course_id, author, is_borrowed, plan, description FROM lti_activities
WHERE plan IS NOT NULL;

UPDATE lti_plans SET plan = (plan - 'is_scored') || jsonb_build_object('marking',
    CASE WHEN plan ->> 'is_scored' = 'true' THEN 'participation' ELSE 'none' END);

ALTER TABLE lti_drafts DROP COLUMN author;
ALTER TABLE lti_drafts DROP COLUMN plan;
-- Its link asks for groups itself, so its launches do not show whether the registration does.
ALTER TABLE lti_drafts ADD COLUMN asks_for_groups BOOLEAN NOT NULL DEFAULT FALSE;
-- The name that was entered with it, and the plan that its form started from.
ALTER TABLE lti_drafts ADD COLUMN title TEXT;
ALTER TABLE lti_drafts ADD COLUMN source_id UUID;

ALTER TABLE lti_activities ADD COLUMN version INTEGER NOT NULL DEFAULT 0;
UPDATE lti_activities SET version = 1 WHERE plan IS NOT NULL;
ALTER TABLE lti_activities DROP COLUMN author;
ALTER TABLE lti_activities DROP COLUMN plan;
ALTER TABLE lti_activities DROP COLUMN is_borrowed;
-- The ids of the plans that a copy may have come from, the likeliest first, until one is saved.
ALTER TABLE lti_activities ADD COLUMN choices JSONB NOT NULL DEFAULT '[]';
-- Its latest launch said which groups the person is in, if any.
ALTER TABLE lti_activities ADD COLUMN sends_groups BOOLEAN NOT NULL DEFAULT FALSE;
-- Why the latest comparison with the gradebook failed.
ALTER TABLE lti_activities ADD COLUMN gradebook_fault JSONB;

-- The registration asks for groups. One that exists has to show that in a launch.
ALTER TABLE lti_platforms ADD COLUMN sends_groups BOOLEAN NOT NULL DEFAULT TRUE;
UPDATE lti_platforms SET sends_groups = FALSE;

-- A student's mark in an activity is the row with the highest version.
CREATE TABLE marks (
    activity_id UUID NOT NULL REFERENCES lti_activities (id),
    student_id  TEXT NOT NULL,
    version     INTEGER NOT NULL,
    -- The attempt that it was given for. Its lti_score row in the queue carries the mark.
    session_id  UUID NOT NULL REFERENCES chat_sessions (id) ON DELETE CASCADE,
    points      DOUBLE PRECISION NOT NULL,
    max_mark    DOUBLE PRECISION NOT NULL,
    -- The timestamp of its latest sending.
    sent_at     TIMESTAMPTZ,
    -- What the gradebook was last seen to hold.
    gradebook   JSONB NOT NULL,
    -- Its delivery has ended once, so it was there, or the gradebook had an entry of its own.
    was_delivered BOOLEAN NOT NULL,
    PRIMARY KEY (activity_id, student_id, version)
);

CREATE INDEX marks_by_session ON marks (session_id);

-- No score was read back, so each is unconfirmed until it is compared with the gradebook.
INSERT INTO marks
SELECT s.activity_id, s.student_id,
    row_number() OVER (PARTITION BY s.activity_id, s.student_id ORDER BY s.completed_at, s.id),
    s.id, 100, 100, s.completed_at, '{"state":"unconfirmed"}', q.status = 'delivered'
FROM export_queue AS q
JOIN chat_sessions AS s ON s.id = q.session_id
WHERE q.destination = 'lti_score';
