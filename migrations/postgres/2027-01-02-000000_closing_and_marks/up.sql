-- These three are the plan's own, apart from its long texts, since a session's writes read them.
ALTER TABLE lti_activities ADD COLUMN marking TEXT NOT NULL DEFAULT 'none';
ALTER TABLE lti_activities ADD COLUMN max_mark DOUBLE PRECISION NOT NULL DEFAULT 100;
ALTER TABLE lti_activities ADD COLUMN closes_at TIMESTAMPTZ;
UPDATE lti_activities SET marking = 'participation' WHERE is_scored;
ALTER TABLE lti_activities DROP COLUMN is_scored;

-- The closing time, until the work that was unfinished then has been handed in.
ALTER TABLE lti_activities ADD COLUMN hand_in_at TIMESTAMPTZ;
CREATE INDEX lti_activities_to_hand_in ON lti_activities (hand_in_at) WHERE hand_in_at IS NOT NULL;

-- When a plan that was showing students its answer was last replaced.
ALTER TABLE lti_activities ADD COLUMN revealed_until TIMESTAMPTZ;

-- A student whom a teacher has let work past the closing time. A later closing time ends that.
CREATE TABLE late_attempts (
    activity_id UUID NOT NULL REFERENCES lti_activities (id),
    student_id  TEXT NOT NULL,
    given_at    TIMESTAMPTZ NOT NULL,
    PRIMARY KEY (activity_id, student_id)
);

ALTER TABLE marks ADD COLUMN comment TEXT;
ALTER TABLE marks ADD COLUMN given_by TEXT NOT NULL DEFAULT 'participation';
-- This version takes the mark back. Its points and max_mark mean nothing.
ALTER TABLE marks ADD COLUMN is_withdrawn BOOLEAN NOT NULL DEFAULT FALSE;

-- The wording under which the class's insights count its misconception. Null until that is known.
ALTER TABLE diagnoses ADD COLUMN grouped_as TEXT;

-- It tells who is in a class without reading a session's row.
DROP INDEX chat_sessions_by_activity;
CREATE INDEX chat_sessions_by_activity ON chat_sessions (activity_id, student_id, is_trial)
    WHERE activity_id IS NOT NULL;
