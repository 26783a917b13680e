// The form for a session's Moodle user and course.
