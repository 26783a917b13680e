-- A try-out, which is never delivered.
ALTER TABLE chat_sessions ADD COLUMN is_trial BOOLEAN NOT NULL DEFAULT FALSE;

-- The turns whose message is with the analyst, each with the end of the wait. Null for none.
ALTER TABLE chat_sessions ADD COLUMN with_analyst JSONB;

-- A trial is no part of the share of ended sessions that were delivered.
DROP TRIGGER sessions_are_tallied_as_they_come ON chat_sessions;
DROP TRIGGER sessions_are_tallied_as_they_change ON chat_sessions;
DROP TRIGGER sessions_are_tallied_as_they_go ON chat_sessions;

CREATE TRIGGER sessions_are_tallied_as_they_come AFTER INSERT ON chat_sessions FOR EACH ROW
WHEN (NEW.completed_at IS NOT NULL AND NOT NEW.is_trial) EXECUTE FUNCTION tally_session();

CREATE TRIGGER sessions_are_tallied_as_they_change AFTER UPDATE OF status ON chat_sessions FOR EACH ROW
WHEN (OLD.status <> NEW.status AND NOT NEW.is_trial) EXECUTE FUNCTION tally_session();

CREATE TRIGGER sessions_are_tallied_as_they_go AFTER DELETE ON chat_sessions FOR EACH ROW
WHEN (NOT OLD.is_trial) EXECUTE FUNCTION tally_session();
