-- The destinations that a restore has paused, and that nobody has resumed since.
CREATE TABLE restore_pauses (
    destination TEXT PRIMARY KEY
);

-- Both are null in the rows from before this migration.
ALTER TABLE erasures ADD COLUMN session_ids JSONB;
-- Where the transcripts had gone, encrypted with a key that is made of the student's id.
ALTER TABLE erasures ADD COLUMN sealed_copies TEXT;

-- It has a row from a turn that fails at the model until a turn that the model answers.
CREATE TABLE model_failures (
    id    INTEGER PRIMARY KEY CHECK (id = 1),
    turns INTEGER NOT NULL,
    cause JSONB NOT NULL
);
