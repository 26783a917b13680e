-- A try-out, which is never delivered.
ALTER TABLE chat_sessions ADD COLUMN is_trial INTEGER NOT NULL DEFAULT 0;

-- The turns whose message is with the analyst, each with the end of the wait. Null for none.
ALTER TABLE chat_sessions ADD COLUMN with_analyst TEXT;

-- A trial is no part of the share of ended sessions that were delivered.
DROP TRIGGER sessions_are_tallied_as_they_come;
DROP TRIGGER sessions_are_tallied_as_they_change;
DROP TRIGGER sessions_are_tallied_as_they_go;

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
