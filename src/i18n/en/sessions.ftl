## Input

takes-text = { $field } takes text.
takes-some-text = { $field } takes text that is not empty.
takes-shorter-text = { $field } takes at most { $most } characters.
takes-count = { $field } takes a whole number, from 1 up.
takes-whole-number = { $field } takes a whole number from { $least } to { $most }.
takes-probability = { $field } takes a number from 0 to 1.
takes-one-of = { $field } takes one of: { $names }.
takes-object = { $field } takes a JSON object.
takes-number = { $field } takes a number.
takes-number-between = { $field } takes a number from { $least } to { $most }.
takes-list = { $field } takes a list.
takes-fewer-items = { $field } takes at most { $most } items.
field-missing = { $field } is missing.
field-unreadable = { $field } cannot be read: { $cause }
takes-time = { $field } takes a date or a time, such as 2026-03-02 or 2026-03-02T14:30:00Z.
takes-uuid = { $field } takes a UUID, such as 0198c5de-7a3b-7c41-9e02-5b1f6d8a4c77.
takes-cursor = cursor takes the next_cursor of the page before.
too-large = { $field } takes at most { $kib } KiB.
takes-wait = wait takes a duration of at most a minute, such as "30s".
session-is-full = The session is full: it holds at most { $mib } MiB of messages. It can still be ended and delivered. Go on in a new session.
too-many-at-once = One credential may have { $most } such requests under way at once. Wait for one to end, and send it again.
too-deep = { $field } takes at most { $levels } levels of objects and lists.
key-is-the-analysts = metadata.{ $key } is one of the analyst's fields. Send it with SaveMessage::analysis.
too-many-values = body takes at most { $most } JSON values.
fields-disagree = { $field } and { $other } differ. Send one of the two.
not-json = The request is not valid JSON, at { $field }: { $cause }.
not-unicode = { $field } is not Unicode text. Encode it as UTF-8.
half-a-character = { $field } is not Unicode text: it holds half of a surrogate pair, as when an emoji is cut in two. Send whole characters.
body-incomplete = The body did not arrive whole. Send the request again.
nothing-to-correct = There is nothing to correct. Send student (external_id, name, email) or chapter (id, title, course_id, content).
student-id-is-fixed = student.id cannot be changed: a session stays with its student.
backfill-needs-destination = With backfill, destination takes one that the settings turn on: { $names }.
cancel-needs-target = Say what to cancel: session_id (--session), destination (--destination), or both.
export-payload-differs = export_payload.conversation is not the stored conversation. Leave export_payload out to deliver the stored one.

## Callers

credential-missing = Send a key or a session token in the header Authorization: Bearer KEY.
credential-unknown = That key or session token is wrong, or was revoked.
sign-in-ended = The sign-in has ended, or its key was revoked. Sign in again.
websocket-only = This route takes only a websocket. Behind a proxy, pass on the Upgrade and Connection headers.
role-may-not = A key with the role { $role } may not do that.
token-may-not = A session token may not do that. It reads its own session, takes its turns and saves student messages, without metadata.
teacher-may-not = A teacher's token opens one activity, and cannot do that.
assistant-may-not = Only a teacher who may edit the course can change this activity.
not-a-launch-token = Only the token of a launch can be renewed or signed out.
ticket-spent = This address has been used, or is too old. Open the activity again from your course.
token-ended = You are signed out. Open the activity again from your course.
rate-limited = A session token may write { $most } times a minute. Wait, and send it again.
origin-not-allowed = Pages from that origin may not make this call. Add the origin to the allowed_origins setting.
route-unknown = There is no such route. /openapi.json lists them.
method-not-allowed = This route takes only { $methods }.
key-unknown = No key has that id. `organizer key list` shows them.

## Sessions

session-not-found = There is no such session.
session-exists = That session_id belongs to another student. Choose another, or leave it out.
session-empty = The session has no student message, so there is nothing to finalize.
restart-needs-end = The session has not ended. End it first.
session-is-replaced = The activity has been changed since this page was opened. Open it again from your course.
launch-ids-are-fixed = This session came from an LTI launch, so its Moodle user and course cannot be changed.
activity-has-no-plan = The activity has no question yet.
session-has-ended = The session has ended, and takes no new message. Its timeline keeps this one, unless too many have been refused.
session-not-completed = The session has not ended. Finalize it first.
slot-is-taken = Turn { $turn } already has a different { $role } message, and a message is never edited. This one is kept in the timeline.
turn-out-of-range = turn_number takes a whole number from 1 to { $last } in this session.
trial-is-not-delivered = The session is a trial, and a trial is never delivered.

## Transcripts

transcript-title-socratic = Tutoring session: { $student }
transcript-title-research = Research session: { $student }
transcript-chapter = Chapter
transcript-started = Started
transcript-duration = Duration
transcript-not-ended = not ended
transcript-words = Words
transcript-word-counts = student { $student }, { $speaker } { $tutor }
transcript-response-time = Mean time to answer
transcript-question = Question
transcript-turn = Turn { $turn }
transcript-version = Version { $version }, from turn { $turn }. Written by a model, from the conversation.
transcript-student = Student
transcript-tutor = Tutor
transcript-facilitator = Facilitator
transcript-no-message = no message
transcript-findings = The analyst's findings
transcript-mean-probability = Mean probability of AI writing
transcript-flags = Flags
transcript-no-flags = none
transcript-caveat = These are an automatic detector's estimates. They can be wrong, and prove nothing.
transcript-finding = Analyst: { $finding }
transcript-probability = AI probability { $percent }
transcript-verdict = verdict { $verdict }
transcript-confidence = confidence { $confidence }
transcript-flagged = flags { $flags }
transcript-footer = Organizer session { $session }. Times are in { $zone }.

## In plain words, for a student or a teacher

plain-server-trouble = Something went wrong on the school's server. Try again in a moment. If it goes on, tell whoever looks after it.
plain-server-busy = The server is very busy. Try again in a moment.
student-no-model = The AI is not set up yet, so it cannot answer. Let your teacher know.
student-too-long = That message is too long to send. Make it shorter, and send it again.
student-session-full = This conversation is full, and has no room for that message. What you sent before is saved. Hand it in, or ask your teacher to end it.
student-too-fast = You are sending messages very quickly. Wait a moment, and then go on.
student-overtaken = The conversation already has another message here, perhaps from another window.
student-nothing-to-hand-in = Write at least one message before you hand in.
form-empty = Fill in “{ $field }”.
form-too-long = “{ $field }” is too long. Shorten it, and save again.
form-too-large = The texts are too long. Shorten the longest, and save again.
form-number = “{ $field }” must be a whole number from { $least } to { $most }.
form-wrong = “{ $field }” cannot be saved as it is. Check it, and save again.
home-title = Organizer is running
home-how = Students and teachers do not sign in here. Open the activity from your course, or use the link that your teacher gave you.
home-dashboard = Operator's dashboard
