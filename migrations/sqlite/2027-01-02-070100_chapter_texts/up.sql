-- Each chapter's text, once for all the sessions and plans that have it.
CREATE TABLE chapter_texts (
    -- SHA-256 of the text, in hexadecimal.
    hash    TEXT PRIMARY KEY NOT NULL,
    content TEXT NOT NULL
) STRICT;

ALTER TABLE chat_sessions ADD COLUMN chapter_hash TEXT REFERENCES chapter_texts (hash);
ALTER TABLE lti_plans ADD COLUMN chapter_hash TEXT REFERENCES chapter_texts (hash);

-- SQLite has no SHA-256. Organizer defines hash_of_chapter on the connection that migrates.
INSERT OR IGNORE INTO chapter_texts
SELECT hash_of_chapter(chapter_content), chapter_content FROM chat_sessions
WHERE chapter_content IS NOT NULL;
INSERT OR IGNORE INTO chapter_texts
SELECT hash_of_chapter(plan ->> 'chapter_text'), plan ->> 'chapter_text' FROM lti_plans
WHERE plan ->> 'chapter_text' IS NOT NULL;

UPDATE chat_sessions SET chapter_hash = hash_of_chapter(chapter_content), chapter_content = NULL
WHERE chapter_content IS NOT NULL;
UPDATE lti_plans
SET chapter_hash = hash_of_chapter(plan ->> 'chapter_text'), plan = json_remove(plan, '$.chapter_text')
WHERE plan ->> 'chapter_text' IS NOT NULL;
ALTER TABLE chat_sessions DROP COLUMN chapter_content;

CREATE INDEX chat_sessions_by_text ON chat_sessions (chapter_hash) WHERE chapter_hash IS NOT NULL;
CREATE INDEX lti_plans_by_text ON lti_plans (chapter_hash) WHERE chapter_hash IS NOT NULL;
