-- Each gives a filtered list in its order, so a page costs the same beside any number of sessions.
DROP INDEX chat_sessions_by_student;
DROP INDEX chat_sessions_by_chapter;
DROP INDEX chat_sessions_by_course;
CREATE INDEX chat_sessions_by_student ON chat_sessions (student_id, created_at, id);
CREATE INDEX chat_sessions_by_chapter ON chat_sessions (chapter_id, created_at, id)
    WHERE chapter_id IS NOT NULL;
CREATE INDEX chat_sessions_by_course ON chat_sessions (course_id, created_at, id)
    WHERE course_id IS NOT NULL;
CREATE INDEX flagged_sessions ON chat_sessions (created_at, id) WHERE flagged;
