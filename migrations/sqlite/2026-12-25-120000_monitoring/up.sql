-- A destination's hold. While probe_at is set no row is claimed: a probe is due at that time, or
-- is running and must report by then.
ALTER TABLE export_destinations ADD COLUMN probe_at TEXT;
ALTER TABLE export_destinations ADD COLUMN probed_at TEXT;
ALTER TABLE export_destinations ADD COLUMN held_since TEXT;
ALTER TABLE export_destinations ADD COLUMN hold_cause TEXT;
ALTER TABLE export_destinations ADD COLUMN released_at TEXT;

-- Counts of what piles up, so that reading them costs the same at any size. A count is the sum of
-- its rows. Writers only add rows, so none waits for another; the monitor merges them.
CREATE TABLE tallies (
    -- A destination, or 'sessions'.
    subject TEXT NOT NULL,
    status  TEXT NOT NULL,
    amount  INTEGER NOT NULL
) STRICT;

INSERT INTO tallies
SELECT destination, status, count(*) FROM export_queue
WHERE status IN ('delivered', 'dead', 'cancelled') GROUP BY destination, status
UNION ALL
SELECT 'sessions', 'ended', count(*) FROM chat_sessions WHERE completed_at IS NOT NULL
UNION ALL
SELECT 'sessions', 'exported', count(*) FROM chat_sessions WHERE exported_at IS NOT NULL;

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
WHEN NEW.completed_at IS NOT NULL
BEGIN
    INSERT INTO tallies VALUES ('sessions', 'ended', 1);
    INSERT INTO tallies SELECT 'sessions', 'exported', 1 WHERE NEW.exported_at IS NOT NULL;
END;

CREATE TRIGGER sessions_are_tallied_as_they_change AFTER UPDATE OF status ON chat_sessions
WHEN OLD.status <> NEW.status
BEGIN
    INSERT INTO tallies SELECT 'sessions', 'ended', 1
    WHERE OLD.completed_at IS NULL AND NEW.completed_at IS NOT NULL;
    INSERT INTO tallies SELECT 'sessions', 'exported', 1
    WHERE OLD.exported_at IS NULL AND NEW.exported_at IS NOT NULL;
END;

CREATE TRIGGER sessions_are_tallied_as_they_go AFTER DELETE ON chat_sessions
WHEN OLD.completed_at IS NOT NULL
BEGIN
    INSERT INTO tallies VALUES ('sessions', 'ended', -1);
    INSERT INTO tallies SELECT 'sessions', 'exported', -1 WHERE OLD.exported_at IS NOT NULL;
END;

-- The last day's delivery attempts. Like the tallies, rows are only added, and later merged.
CREATE TABLE export_attempts (
    result      TEXT NOT NULL,
    -- Of the latest attempt that the row counts.
    at          TEXT NOT NULL,
    destination TEXT NOT NULL,
    amount      INTEGER NOT NULL
) STRICT;

CREATE INDEX export_attempts_by_time ON export_attempts (result, at);

CREATE TABLE open_alerts (
    kind        TEXT NOT NULL,
    destination TEXT NOT NULL,
    raised_at   TEXT NOT NULL,
    -- Null while a hold explains the alert.
    sent_at     TEXT,
    PRIMARY KEY (kind, destination)
) STRICT;

-- What the alert channels have yet to confirm.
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
