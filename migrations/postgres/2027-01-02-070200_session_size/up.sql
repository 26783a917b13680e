-- The bytes of the session's messages with their metadata. A message counts as 512 at least.
ALTER TABLE chat_sessions ADD COLUMN message_bytes BIGINT NOT NULL DEFAULT 0;
-- Its refused messages: {kept, kept_bytes, not_kept}. Null for none.
ALTER TABLE chat_sessions ADD COLUMN refusals JSONB;

UPDATE chat_sessions SET message_bytes = sizes.bytes
FROM (
    SELECT session_id, sum(greatest(512, octet_length(content) + coalesce(octet_length(metadata::text), 0)
        + coalesce(octet_length(metrics::text), 0) + coalesce(octet_length(flags::text), 0))) AS bytes
    FROM chat_messages GROUP BY session_id
) AS sizes
WHERE sizes.session_id = chat_sessions.id;
