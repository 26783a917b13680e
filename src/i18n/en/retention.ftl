### Erasing old sessions unasked.

meaning-retention-erase-after = Erases a delivered session this long after its last change. If unset, none is erased.
meaning-retention-erase-unfinished-after = Erases a session that never ended this long after its last change. If unset, none is erased.
takes-retention-period = { $field } takes a time from 7 days to ten years, with its unit, such as "400d", "18 months" or "2 years". The unit "m" means minutes, and is refused here. To erase nothing, leave the setting out.

retention-due = Sessions that a server with these settings erases now: { $due }. Old enough, but spared: { $spared }.
retention-open-concern = Spared for a concern that nobody has acknowledged: { $count }.
retention-undelivered = Spared for a delivery that has neither succeeded nor been cancelled: { $count }. `organizer queue list` shows why.
retention-awaits-mark = Spared until a teacher gives the mark, or turns the activity's marks off: { $count }.
retention-mark-not-in-gradebook = Spared for a mark that has not reached the gradebook: { $count }. The class view says why.
retention-awaits-closing = Spared until the activity's closing time hands them in: { $count }.
retention-signed-in = Spared while the student is signed in, and could go on writing: { $count }.
retention-never-ended = Spared since they never ended, and retention.erase_unfinished_after is not set: { $count }.
retention-other-attempt = Spared while the same student's other attempt at the activity is kept: { $count }.

erase-expired = Sessions of this student that retention had already erased: { $count }. Their files and copies are included here.
restore-expired = Sessions that retention has erased since the backup: { $count }. They stay erased, unless you first lengthen or remove the settings under [retention].
restore-returning = Sessions that retention has erased since the backup, and that come back since the settings now keep them: { $count }.
