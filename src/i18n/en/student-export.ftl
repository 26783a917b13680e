### Exporting all that is stored of one person.

student-export-about = All that this Organizer stores of one person. Times are in UTC. The file is whole only if it ends with "is_complete". It can hold safeguarding concerns and teachers' notes on them, so read it before you hand it over.
student-export-left-out = What belongs to a course: the expected answer, the teacher's notes to the tutor and the chapter's text. Also the hashes of sign-in tokens, and second copies of a transcript that wait for delivery. Of a teacher's actions it has nothing that tells of a student.
student-export-unknown = Nothing is stored under that id. Search the sessions for the person's name to find their id.
student-export-erased = Nothing is stored under that id. Its data was erased on { $day }.
student-export-changed = One of this person's sessions was erased during the export. Export again.
student-export-cut-short = The export is incomplete, so discard what was written: { $cause }
