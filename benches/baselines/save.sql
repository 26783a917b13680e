-- A baseline: the statements of app.py from pgbench, with no HTTP and no application.
-- Each client plays its own sessions, six saves each; `step` counts its saves.
\set session :client_id + :step / 6 * :clients
\set turn :step % 6 / 2 + 1
\set tutor :step % 2
\set step :step + 1
BEGIN;
UPDATE chat_sessions SET
    interactions_remaining = interactions_remaining - :tutor,
    student_messages = student_messages + 1 - :tutor,
    status = CASE WHEN interactions_remaining = :tutor THEN 'completed' ELSE status END,
    completed_at = CASE WHEN interactions_remaining = :tutor THEN now() END,
    last_activity_at = now()
WHERE id = lpad(:session, 32, '0')::uuid AND status = 'active'
RETURNING id, interactions_remaining AS remaining, gen_random_uuid() AS message,
    CASE WHEN :tutor = 1 THEN 'tutor' ELSE 'student' END AS role \gset
INSERT INTO chat_messages (id, session_id, turn_number, role, content, created_at)
VALUES (:message, :id, :turn, :role, :content, now());
INSERT INTO session_events (session_id, at, type, actor, data)
VALUES (:id, now(), 'message_saved', 'agent',
    jsonb_build_object('message_id', :message::text, 'turn_number', :turn::int, 'role', :role::text));
\if :remaining = 0
WITH events AS (
    INSERT INTO session_events (session_id, at, type, actor, data) VALUES
    (:id, now(), 'status_changed', 'agent', jsonb_build_object('from', 'active', 'to', 'completed')),
    (:id, now(), 'export_queued', 'agent', jsonb_build_object('destination', 'moodle'))
)
INSERT INTO export_queue (id, session_id, destination, status, retry_count, claims,
                          next_retry_at, queued_at, created_at)
VALUES (gen_random_uuid(), :id, 'moodle', 'pending', 0, 0, now(), now(), now());
\endif
COMMIT;
