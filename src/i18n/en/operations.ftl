## The queue

moodle-not-configured = No Moodle is set up. Set moodle.url and moodle.token.
export-in-progress = A delivery attempt for this session is running or about to. Try again in a moment.
export-cancelled = An admin cancelled this delivery. An admin's replay starts it again.
export-given-up = This delivery was given up after its failed attempts. Mend the cause in last_error, and have an admin replay it.
export-interrupted = The attempt was cut short. The delivery stays in the queue.
export-paused = Deliveries to Moodle are paused. This one goes when an admin resumes them.
export-held = Moodle is down or refuses Organizer, so its deliveries are held. This one goes by itself when Moodle is back.
export-must-wait = The delivery waits for a late student message, or to learn whether an earlier write arrived. It then goes by itself.

## The server

overloaded = Organizer has more work waiting than it holds. Nothing was stored; send it again in a moment.
stopped = Organizer is stopping, or a part of it has stopped. Send the request again.
internal = Something went wrong in Organizer. Its log has the cause.
actor-down = One of Organizer's actors is not running. If this lasts, restart the process.
needs-actix-system = Organizer must be started inside an actix System, such as #[actix::main] gives.
cannot-listen = Cannot listen on { $address }: { $cause }. Stop the program that holds the port, or change the listen setting.
data-dir-unusable = Cannot use the folder { $folder }: { $cause }. Make it writable, or change the data_dir setting.
database-unavailable = The database did not answer. Send the request again: a repeat is safe.
database-cannot-open = Cannot open the database { $database }: { $cause }
database-needs-tls = database_url asks for TLS, and this build has none. Build Organizer with --features postgres-tls.
database-is-newer = A later release of Organizer wrote this database. Run that release, or a later one.
database-is-older = An earlier release of Organizer wrote this database. Start this release's server once, which upgrades it.
database-missing = There is no database of Organizer's at { $database }. Run the command in the server's folder, and with its --config. `organizer serve` creates a new one.
database-being-restored = `organizer restore` is replacing the database. Try again when it has ended.

## Commands

serve-address = Address
serve-database = Database
serve-destination = Destination
serve-paused = { $place } (paused)
serve-held = { $place } (held)
serve-dashboard = Dashboard
serve-model = Model
serve-no-model = none, so turns are refused
serve-needs-no-model = none, and an outside tutor needs none
serve-tutor = Tutor
serve-outside-tutor = outside agents, which read /v1/turns/waiting
serve-admin-key = Admin key
serve-admin-key-refused = none: this database does not take what is in { $file }. `organizer key create --role admin` makes a key.

key-created = Made the { $role } key { $id }. Keep it now: it is not shown again.
key-revoked = Revoked the key { $id }.

column-id = ID
column-role = ROLE
column-created = CREATED
column-revoked = REVOKED
column-name = NAME
column-session = SESSION
column-student = STUDENT
column-chapter = CHAPTER
column-started = STARTED
column-status = STATUS
column-destination = DESTINATION
column-failures = FAILURES
column-next-attempt = NEXT ATTEMPT
column-last-error = LAST ERROR
column-issuer = ISSUER
column-client = CLIENT ID
column-deployments = DEPLOYMENTS
list-is-cut = Only the newest { $count } are shown. --limit shows more.

queue-replaying = Replaying
queue-replayed = Rows queued again: { $count }. A running server delivers them.
queue-cancelling = Cancelling
queue-cancelled = Rows cancelled: { $count }.
queue-paused = Paused: { $names }.
queue-none-paused = No destination is paused.
queue-waits-for-settings = not configured
queue-waits-for-resume = paused
queue-waits-for-recovery = held
rewrite-progress = Writing sessions
rewrite-done = Files written to { $folder }: { $count }.
rewrite-paused = The folder is paused, so nothing was written. Run `organizer queue resume --destination folder` first.

session-facts = Status: { $status }. Student: { $student }. Moodle user: { $user }. Moodle course: { $course }.
session-corrected = Corrected.
session-corrected-now-replay = Corrected. To send it, run: organizer queue replay --session { $session }
session-corrected-too-late = Corrected. But Moodle already has this transcript, and a correction does not move it.
report-progress = Writing sessions
report-unwritable = Cannot write the report: { $cause }

backup-progress = Copying, MiB
copy-progress = Copying, rows
copy-takes-url = --to takes the URL of a PostgreSQL database, which begins with postgres://.
copy-from-postgres = These settings have a database_url, and copy reads only SQLite. If you have yet to move, set it after the copy. To move between PostgreSQL servers, use pg_dump.
copy-in-use = { $file } is in use. Stop the server, and any other program that has it open.
copy-not-empty = { $database } already has tables. Copy into a new, empty database, on which no server has started.
copy-failed = Nothing was copied: { $cause }
copy-done = Copied and checked { $rows } rows of { $tables } tables in { $database }.
copy-next = Set database_url to that URL, with its password unless the server has PGPASSWORD too, and start the server. Do not start one on { $file } again, since it would repeat deliveries. Delete that file once all is well: an erasure no longer reaches it.
doctor-proxy = { $name } names the proxy { $address }.
doctor-proxy-unusable = { $name } is no address that Organizer can use. Write http://user:password@host:port, with % codes for any signs in the password, such as %40 for @.
backup-done = Copied { $from } to { $file }. Sessions: { $count }.
backup-exists = { $file } exists, and a backup replaces nothing. Name a new file.
backup-failed = Cannot write the backup { $file }: { $cause }. Check that its folder exists, is writable and has room.
backup-needs-pg-dump = The database is PostgreSQL, which has its own tool: pg_dump --format=custom --file=FILE DATABASE_URL

restore-checking = Checking the backup
restore-progress = Restoring
restore-needs-pg-restore = The database is PostgreSQL, which has its own tool: pg_restore --single-transaction --dbname=DATABASE_URL FILE
restore-in-use = A server or another program has { $database } open, so nothing was restored. Stop it, and run the command again.
restore-unfit = Cannot read the backup { $file }: { $cause }. Nothing was restored.
restore-no-backup = { $file } is not a backup of Organizer's. Nothing was restored.
restore-failed = Cannot restore the backup: { $cause }. Check that the data folder is writable, and has room for a copy of it.
restore-nothing-replaced = There is no database to replace, so nothing tells what was done since the backup. Erase again the students, and revoke again the keys, that you have erased or revoked since.
restore-unreadable = The present database cannot be read ({ $cause }), so nothing tells what was done since the backup. Erase again the students, and revoke again the keys, that you have erased or revoked since.
restore-erased-sessions = Sessions erased since the backup:
restore-erased-people = People erased since the backup whom its activities and classes still name: { $count }.
restore-revoked-keys = Keys revoked since the backup:
restore-lost-keys = Keys made since the backup, which will no longer work:
restore-interventions = Done since the backup, and for you to repeat before you resume:
restore-was-cancelled = cancelled the delivery to { $place }
restore-was-corrected = corrected
restore-timeline-unreadable = The deliveries cancelled and the sessions corrected since the backup cannot be listed: { $cause }
restore-audit-log-unreadable = The audit log's entries since the backup cannot be read, and will be missing: { $cause }
restore-needs-yes = Nothing was restored. Add --yes to restore the backup, with these erasures and revocations repeated in it.
restore-done = Restored { $file } to { $database }. Sessions: { $count }.
restore-repeated = The erasures and revocations above were repeated.
restore-kept = The database that it replaced is kept as { $file }. Delete it once you no longer need it.
restore-next = Every destination is paused. Start the server, check what waits with `organizer queue list`, and then run `organizer queue resume`.

erase-unknown = No session has the student.id "{ $student }". `organizer session list --search NAME` shows a student's id.
erase-would = This would erase for good: sessions: { $sessions }, messages: { $messages }.
erase-needs-yes = Nothing was erased. Add --yes to erase.
erase-progress = Erasing
erase-done = Erased: sessions: { $sessions }, messages: { $messages }.
erase-done-before = Nothing is left to erase. This student was erased on { $time }.
erase-copies = Copies that Organizer cannot erase. Erase them there. The same command prints this list again:
erase-after-restore = The database was restored on { $time }, and has no session that began between the backup and then. Look in Moodle and at the webhook's receiver for this student's transcripts and marks from that time.
erase-kept-databases = Databases that a restore has kept may still hold this student. Delete them once you no longer need them:
erase-wiping = Clearing the database's free space
erase-left-in-backups = Earlier backups still hold this student.
erase-left-on-postgres = Earlier backups still hold this student. So may PostgreSQL's own files, until it reuses the space or you run VACUUM FULL.
erase-busy = A delivery of this student's is still running. Pause the queue, and run the command again.
erase-file-stays = Cannot remove { $file }: { $cause }. Run the command again as the user that runs the server.
erase-not-wiped = The sessions are erased, but the database's file may still hold their text: { $cause }. Check the disk's free space, wait for any backup or other long read to end, and run the command again.
copy-note = { $session }: moodle, { $place }: note { $note }, on user { $user } in course { $course }
copy-score = { $session }: lti_score, { $place }: a mark, for user { $user } in course { $course }
copy-delivered = { $session }: { $destination }, { $place }
copy-not-found = { $session }: folder, { $place }: its files were not found from here
copy-unconfirmed = { $session }: { $destination }, { $place }: perhaps, since a write was never confirmed
copy-unconfirmed-on-user = { $session }: { $destination }, { $place }: perhaps, on user { $user } in course { $course }, since a write was never confirmed

chat-which-question = The question to discuss:
chat-lacks-moodle = Moodle will not take this transcript without its user and course. Start with --user and --course, or with --trial to deliver nothing.
chat-session = Session { $session }
chat-help = Type a message, and press Enter. /end ends the session, and /quit leaves it for later.
chat-you = You
chat-your-turn = You (turn { $turn } of { $of })
chat-waiting = The AI is thinking…
chat-working = At work: { $agent }…
chat-starts-again = (That reply is void. A new one follows.)
chat-answer-first = That was not sent: your last message is still to be answered.
chat-finishing = Finishing… (Ctrl-C leaves at once)
chat-steps = Steps: { $steps }. Tokens: { $tokens }.
chat-steps-uncounted = Steps: { $steps }.
chat-artifact = Artifact: { $kind }, version { $version }
chat-conflict = For you to decide
chat-end-proposed = The article lacks nothing. /end ends the session, and delivers it.
chat-article-saved = The article is saved in { $file }
chat-try-again = Enter tries again (or /quit, /end):
chat-left = All that was said is saved. To go on:
chat-ended = The session has ended.
chat-ended-trial = The session has ended. It was a trial, so it is delivered nowhere.
chat-delivered = Delivered to { $place }.
chat-delivery-waits = The delivery to { $place } waits for a server. `organizer serve` makes it, if none is running.
chat-not-delivered = Not delivered to { $place }: { $cause }

prompts-written = Change these files, and delete those that you leave as they are. Then set orchestrator.prompts_dir to { $folder }.
file-unwritable = Cannot write to { $file }: { $cause }

script-unknown = { $name } is no script file, no folder with .toml files, and no built-in script. `organizer eval --list` shows those.
script-invalid = { $file } is not a valid script: { $cause }
script-turns = A script has from 1 to { $most } [[turns]].
eval-model = Model: { $model }
eval-controls-progress = Trying the judge
eval-script-failed = The script could not go on: { $cause }
eval-failed-by-code = FAILED: { $checks }
eval-failed-by-model = FAILED, model-labelled: { $checks }
eval-reason = The judge: { $reason }
eval-by-code = Checked by code, passed:
eval-by-model = Model-labelled by { $model }, passed:
eval-not-judged = (not judged: { $count })
eval-judge-passed = The judge labelled all { $of } control replies rightly. It can still be wrong, so read the replies.
eval-judge-failed = The judge labelled only { $right } of { $of } control replies rightly, so its labels mean little. Read the replies, or name a stronger one with --judge.
eval-incomplete = Scripts that could not be played to their end: { $count }.
eval-judge-unset = { $file } has no model.provider, so it names no judge.
eval-judge-down = The judge gives no answer. --no-judge plays without it.

## Verifying

verify-progress = Checking sessions
verify-summary = Sessions: { $sessions }. Messages: { $messages }. Breaches: { $count }.
verify-failed = The stored data breaks the rules. Keep a copy of the database as it is before you change or restore anything.
breach-damage = The database's file is damaged: { $cause }
breach-orphan = The session is gone, but { $table } has rows of it.
breach-unreadable = A row cannot be read: { $cause }
breach-value = { $field } is { $stored }, but what else is stored makes it { $expected }.
breach-presence = { $field } is set where it must be null, or null where it must be set, for "{ $status }".
breach-slot = The { $role } message of turn { $turn } is outside the session's turns, or shares its slot.
breach-message = The { $role } message of turn { $turn } is blank, or its probability is not from 0 to 1.
breach-unrecorded = The { $role } message of turn { $turn } is not in the timeline.
breach-lost = The timeline says that a { $role } message was saved in turn { $turn }, but it is not there.
breach-too-late = The { $role } message of turn { $turn } was saved while the session took none.
breach-not-ended = Every turn is answered, but the session has not ended.
breach-empty = The session ended early with no student message.
breach-not-queued = The session has ended, but no delivery was queued with its end.
breach-trial-queued = The session is a trial, but has a delivery.
breach-status = The state "{ $status }" does not follow from the session's deliveries.
breach-beginning = The timeline does not begin with the session's one creation.
breach-move = The timeline goes from { $from } to { $to }, which the rules do not allow.
breach-delivered-twice = The timeline has more than one delivery to { $destination }.

## Doctor

doctor-progress = Checking
doctor-ok = ok
doctor-warning = warning
doctor-fault = FAULT
doctor-failed = Faults: { $count }. Mend them as their lines say, and run `organizer doctor` again.
doctor-database-ok = { $database } answers, and takes writes.
doctor-no-database = There is no database yet ({ $database }). The first start creates it. If you expected one, check --config and the folder that you are in.
doctor-database-closed = { $cause } Check that it is running, and the database_url or data_dir setting.
doctor-database-read-only = { $database } takes no writes. Check its disk's free space, its permissions, and that no other program holds it locked.
doctor-folder-ok = { $address } is writable.
doctor-webhook-ok = { $address } confirmed a signed organizer.test event.
doctor-moodle-ok = { $address } is Moodle { $release }. It takes the token, and offers the functions.
doctor-lti-ok = { $issuer } shows its keys, accepts Organizer's, and would take marks and list a course's members.
doctor-lti-no-keys = { $issuer } offers no RSA key at its keys URL, so no launch can be checked. Give `organizer lti add` the right --keys-url.
doctor-lti-no-notes = { $issuer } is not moodle.url, so its sessions get no course note.
doctor-notes-ok = The token's user sees enrolments, and may read and write notes, as tried in course { $course }.
doctor-student-ok = All is ready for a note on user { $user } in course { $course }.
doctor-no-course = No course was found in which to try the capabilities. Add --user and --course.
doctor-writes-no-notes = --user and --course are for a Moodle note, but the settings have no moodle.url, or have a moodle.function. Check --config.
doctor-lacks-capability = The token's user lacks { $capability }, without which Moodle hides students from it. Allow that in its role.
doctor-no-enrolment = Moodle shows no enrolment of its first users, so the token's user may lack moodle/course:viewparticipants. Add --user and --course to be sure.
doctor-no-channel = Alerts go only to the log and the dashboard. To be told of trouble, set alerts.webhook_url or alerts.smtp_url.
doctor-channel-ok = A test message went to { $address }.
doctor-model-ok = { $model } answered in { $milliseconds } ms. Its context is taken to be { $tokens } tokens.
doctor-model-no-json = It gave no JSON to a schema. The tutor's diagnosis and leak check need that, as do research sessions and an eval's judge. { $cause }
doctor-prompts-ok = Prompts that { $folder } replaces: { $count }.
doctor-prompt-stray = { $file } replaces no prompt. `organizer prompts FOLDER` writes them all, with their names.
doctor-analyst-ok = { $address } answered a sample text with its findings.
doctor-analyst-idle = The analyst is asked only in turns that Organizer holds, and no model is set up.
doctor-literature-ok = The literature search takes the key, and answers.

## Alerts

notice-critical = [Organizer] Critical: { $title }
notice-warning = [Organizer] Warning: { $title }
notice-info = [Organizer] Notice: { $title }
notice-resolved = [Organizer] Resolved: { $title }
notice-test = [Organizer] Test
    `organizer doctor` sent this. Alerts will arrive the same way.
alert-webhook-refused = { $site } answered HTTP { $status }. Check that { $setting } is the exact address, and still valid.
email-failed = Cannot send e-mail to { $to } through { $site }: { $cause }. Check alerts.smtp_url with its port, TLS, user and password, and that the server takes mail from alerts.email_from to that address.

title-database-unavailable = the database does not answer
title-model-overloaded = the model is too busy
title-model-unavailable = the tutor does not answer
title-restored = the database was restored
title-destination-held = deliveries are held
title-export-failing = deliveries keep failing
title-export-dead = deliveries were given up
title-queue-backlog = the queue is long
title-export-success-low = most attempts fail
title-export-stale = a delivery has waited a day

alert-database-unavailable = The node { $node } cannot use its database ({ $database }), so students' messages are being refused. Check that the database is running and reachable, and that its disk has room. Organizer recovers by itself.
alert-model-overloaded = More students are writing than the model can answer in time. Their messages are stored, and their pages send them again. If the provider allows more calls at once, raise model.concurrency. Otherwise use a faster model, or a higher rate limit.
alert-model-unavailable = At least { $turns } turns in a row have failed at the model, so students get no replies. Their messages are stored, and can be sent again. The cause: { $cause }
alert-tutor-unavailable = A student's message has waited for the school's outside tutor for over { $timeout }. Check that its agent runs, and answers all of GET /v1/turns/waiting. The messages are stored, and stay in that list until their sessions end or are abandoned.
alert-restored = The database is a restored copy, so every destination was paused: it may hold deliveries that have since been erased, cancelled or corrected. Check that each student who was erased and each key that was revoked since the backup is gone again; `organizer restore` repeats those where it can. Then repeat the cancellations and corrections, and the changes to LTI platforms. `organizer queue list` shows what would be sent. When that is right, resume every destination on the dashboard, or run `organizer queue resume`.
alert-destination-held = Moodle takes no transcripts. None is lost: they wait, and go by themselves when it does again. { $cause }
alert-scores-held = Moodle takes no marks. None is lost: they wait, and go by themselves when it does again. { $cause }
alert-webhook-held = The webhook's receiver takes no transcripts. None is lost: they wait, and go by themselves when it does again. { $cause }
alert-export-failing =
    { $count ->
        [one] A delivery to { $place } has
       *[other] { $count } deliveries to { $place } have
    } failed { $times } times or more. A delivery is given up at { $last }. The dashboard, or `organizer queue list --status failed`, has the cause and the remedy.
alert-export-dead =
    { $count ->
        [one] A delivery to { $place } was given up. Its transcript is safe.
       *[other] { $count } deliveries to { $place } were given up. Their transcripts are safe.
    } The dashboard, or `organizer queue list --status dead`, has the cause and the remedy. Mend that, then replay.
alert-queue-backlog = { $count } deliveries wait for { $place }. { $advice }
alert-export-success-low = Only { $delivered } of the last 15 minutes' { $total } attempts at { $place } succeeded. Run `organizer doctor`, and read the causes on the dashboard.
alert-export-stale = A delivery to { $place } has waited for 24 hours. { $advice }
advice-not-configured = The settings no longer name { $place }. Set it up again, or run `organizer queue cancel --destination { $place }`.
advice-paused = Deliveries to { $place } are paused. Resume them on the dashboard, or run `organizer queue resume`.
advice-held = Deliveries go on when the hold ends.
advice-failing = The dashboard, or `organizer queue list --status failed`, has the cause and the remedy.
advice-none = The waiting transcripts are on their way, and there is nothing to do.
advice-slow = If the queue does not shrink, check how fast the destination answers, or raise export.concurrency.

resolved-database-unavailable = The node { $node } has its database again. Nothing that it had confirmed is lost.
resolved-model-overloaded = The model keeps up with the students again.
resolved-model-unavailable = No turn is failing or overdue any more.
resolved-restored = Every destination has been resumed since the restore.
resolved-destination-held = The hold on Moodle has ended. { $advice }
resolved-webhook-held = The hold on the webhook has ended. { $advice }
resolved-export-failing = No delivery to { $place } keeps failing any more.
resolved-export-failing-with-dead = No delivery to { $place } is being retried again and again any more. But some are given up, and need a replay: { $count }.
resolved-export-dead = Every delivery to { $place } that was given up has been replayed or cancelled.
resolved-queue-backlog = No more than { $most } deliveries wait for { $place } now.
resolved-export-success-low = The attempts at { $place } no longer mostly fail.
resolved-export-stale = No delivery to { $place } is 24 hours old any more.
