-- For exporting and erasing a teacher. A save adds nothing to it.
CREATE INDEX session_events_by_teacher ON session_events (actor) WHERE substr(actor, 1, 8) = 'teacher:';
