-- Who did what to the installation. Its ids are unique across databases, so that a restore can
-- carry entries from one to another.
CREATE TABLE audit_log (
    id           TEXT NOT NULL PRIMARY KEY,
    at           TEXT NOT NULL,
    action       TEXT NOT NULL,
    actor        TEXT NOT NULL,
    actor_name   TEXT,
    -- SHA-256 of a teacher's id, in hexadecimal. An erasure finds their entries by it.
    actor_hash   TEXT,
    -- SHA-256 of the id of the person whose data it is about.
    student_hash TEXT,
    data         TEXT NOT NULL
) STRICT;
CREATE INDEX audit_log_by_age ON audit_log (at, id);
CREATE INDEX audit_log_by_action ON audit_log (action, at, id);
CREATE INDEX audit_log_by_actor ON audit_log (actor_hash) WHERE actor_hash IS NOT NULL;
CREATE INDEX audit_log_by_student ON audit_log (student_hash) WHERE student_hash IS NOT NULL;
