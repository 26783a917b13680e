-- A destination's hold. While probe_at is set no row is claimed: a probe is due at that time, or
-- is running and must report by then.
ALTER TABLE export_destinations ADD COLUMN probe_at TIMESTAMPTZ;
ALTER TABLE export_destinations ADD COLUMN probed_at TIMESTAMPTZ;
ALTER TABLE export_destinations ADD COLUMN held_since TIMESTAMPTZ;
ALTER TABLE export_destinations ADD COLUMN hold_cause JSONB;
ALTER TABLE export_destinations ADD COLUMN released_at TIMESTAMPTZ;

-- Counts of what piles up, so that reading them costs the same at any size. A count is the sum of
-- its rows. Writers only add rows, so none waits for another; the monitor merges them.
CREATE TABLE tallies (
    -- A destination, or 'sessions'.
    subject TEXT NOT NULL,
    status  TEXT NOT NULL,
    amount  INTEGER NOT NULL
);

INSERT INTO tallies
SELECT destination, status, count(*) FROM export_queue
WHERE status IN ('delivered', 'dead', 'cancelled') GROUP BY destination, status
UNION ALL
SELECT 'sessions', 'ended', count(*) FROM chat_sessions WHERE completed_at IS NOT NULL
UNION ALL
SELECT 'sessions', 'exported', count(*) FROM chat_sessions WHERE exported_at IS NOT NULL;

CREATE FUNCTION tally_export() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF OLD.status IN ('delivered', 'dead', 'cancelled') THEN
        INSERT INTO tallies VALUES (OLD.destination, OLD.status, -1);
    END IF;
    IF NEW.status IN ('delivered', 'dead', 'cancelled') THEN
        INSERT INTO tallies VALUES (NEW.destination, NEW.status, 1);
    END IF;
    RETURN NULL;
END
$$;

CREATE TRIGGER exports_are_tallied_as_they_come AFTER INSERT ON export_queue FOR EACH ROW
WHEN (NEW.status IN ('delivered', 'dead', 'cancelled')) EXECUTE FUNCTION tally_export();

CREATE TRIGGER exports_are_tallied_as_they_change AFTER UPDATE OF status ON export_queue FOR EACH ROW
WHEN (OLD.status <> NEW.status AND ARRAY[OLD.status, NEW.status] && '{delivered, dead, cancelled}')
EXECUTE FUNCTION tally_export();

CREATE TRIGGER exports_are_tallied_as_they_go AFTER DELETE ON export_queue FOR EACH ROW
EXECUTE FUNCTION tally_export();

CREATE FUNCTION tally_session() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO tallies
    SELECT 'sessions', status, amount FROM (VALUES
        ('ended', (NEW.completed_at IS NOT NULL)::int - (OLD.completed_at IS NOT NULL)::int),
        ('exported', (NEW.exported_at IS NOT NULL)::int - (OLD.exported_at IS NOT NULL)::int)
    ) AS change (status, amount)
    WHERE amount <> 0;
    RETURN NULL;
END
$$;

CREATE TRIGGER sessions_are_tallied_as_they_come AFTER INSERT ON chat_sessions FOR EACH ROW
WHEN (NEW.completed_at IS NOT NULL) EXECUTE FUNCTION tally_session();

CREATE TRIGGER sessions_are_tallied_as_they_change AFTER UPDATE OF status ON chat_sessions FOR EACH ROW
WHEN (OLD.status <> NEW.status) EXECUTE FUNCTION tally_session();

CREATE TRIGGER sessions_are_tallied_as_they_go AFTER DELETE ON chat_sessions FOR EACH ROW
EXECUTE FUNCTION tally_session();

-- The last day's delivery attempts. Like the tallies, rows are only added, and later merged.
CREATE TABLE export_attempts (
    result      TEXT NOT NULL,
    -- Of the latest attempt that the row counts.
    at          TIMESTAMPTZ NOT NULL,
    destination TEXT NOT NULL,
    amount      INTEGER NOT NULL
);

CREATE INDEX export_attempts_by_time ON export_attempts (result, at);

CREATE TABLE open_alerts (
    kind        TEXT NOT NULL,
    destination TEXT NOT NULL,
    raised_at   TIMESTAMPTZ NOT NULL,
    -- Null while a hold explains the alert.
    sent_at     TIMESTAMPTZ,
    PRIMARY KEY (kind, destination)
);

-- What the alert channels have yet to confirm.
CREATE TABLE alert_notices (
    id         BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    channel    TEXT NOT NULL,
    created_at TIMESTAMPTZ NOT NULL,
    due_at     TIMESTAMPTZ NOT NULL,
    attempts   INTEGER NOT NULL,
    notice     JSONB NOT NULL
);

CREATE TABLE sign_ins (
    hash       TEXT PRIMARY KEY,
    key_id     TEXT NOT NULL,
    expires_at TIMESTAMPTZ NOT NULL
);

CREATE TABLE erasures (
    id           BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    at           TIMESTAMPTZ NOT NULL,
    -- SHA-256 of the student's id, in hexadecimal.
    student_hash TEXT NOT NULL,
    sessions     INTEGER NOT NULL,
    messages     INTEGER NOT NULL
);
