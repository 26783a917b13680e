-- A row with an empty student_id is the total of its day, course and model. It includes the students'
-- own rows beside it, and stays when they are erased. An empty course_id is no course.
CREATE TABLE token_usage (
    student_id         TEXT NOT NULL,
    -- Such as 2026-03-02, in the zone of the `timezone` setting.
    day                TEXT NOT NULL,
    course_id          TEXT NOT NULL,
    model              TEXT NOT NULL,
    -- It includes the two that follow.
    input_tokens       INTEGER NOT NULL,
    cached_tokens      INTEGER NOT NULL,
    cache_write_tokens INTEGER NOT NULL,
    output_tokens      INTEGER NOT NULL,
    PRIMARY KEY (student_id, day, course_id, model)
) STRICT;
CREATE INDEX token_usage_by_day ON token_usage (day, course_id, model, student_id);

-- The sum of a month's totals, which every turn reads.
CREATE TABLE monthly_tokens (
    first_day TEXT PRIMARY KEY,
    tokens    INTEGER NOT NULL
) STRICT;

-- The latest batch of counts that each process has stored, so that one which is sent again counts once.
CREATE TABLE usage_writers (
    id    TEXT PRIMARY KEY,
    batch INTEGER NOT NULL
) STRICT;
