-- Each chapter's text, once for all the sessions and plans that have it.
CREATE TABLE chapter_texts (
    -- SHA-256 of the text, in hexadecimal.
    hash    TEXT PRIMARY KEY,
    content TEXT NOT NULL
);

ALTER TABLE chat_sessions ADD COLUMN chapter_hash TEXT REFERENCES chapter_texts (hash);
ALTER TABLE lti_plans ADD COLUMN chapter_hash TEXT REFERENCES chapter_texts (hash);

-- The hash is of the text as it was given, so NUL and U+FDD0 (octal 357 267 220) are first put back.
CREATE FUNCTION hash_of_chapter(stored TEXT) RETURNS TEXT LANGUAGE sql AS $$
    SELECT encode(sha256(CASE WHEN strpos(stored, U&'\FDD0') = 0 THEN convert_to(stored, 'UTF8') ELSE
        decode(replace(replace(replace(encode(convert_to(stored, 'UTF8'), 'escape'),
            '\357\267\220\357\267\220', U&'\FDD0'), '\357\267\2200', '\000'), U&'\FDD0', '\357\267\220'), 'escape')
    END), 'hex')
$$;

INSERT INTO chapter_texts
SELECT hash_of_chapter(chapter_content), chapter_content FROM chat_sessions
WHERE chapter_content IS NOT NULL ON CONFLICT DO NOTHING;
INSERT INTO chapter_texts
SELECT hash_of_chapter(plan ->> 'chapter_text'), plan ->> 'chapter_text' FROM lti_plans
WHERE plan ->> 'chapter_text' IS NOT NULL ON CONFLICT DO NOTHING;

UPDATE chat_sessions SET chapter_hash = hash_of_chapter(chapter_content), chapter_content = NULL
WHERE chapter_content IS NOT NULL;
UPDATE lti_plans SET chapter_hash = hash_of_chapter(plan ->> 'chapter_text'), plan = plan - 'chapter_text'
WHERE plan ->> 'chapter_text' IS NOT NULL;
ALTER TABLE chat_sessions DROP COLUMN chapter_content;
DROP FUNCTION hash_of_chapter;

CREATE INDEX chat_sessions_by_text ON chat_sessions (chapter_hash) WHERE chapter_hash IS NOT NULL;
CREATE INDEX lti_plans_by_text ON lti_plans (chapter_hash) WHERE chapter_hash IS NOT NULL;
