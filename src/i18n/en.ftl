# A failed export stores the id of its entry. So an entry under "Failed deliveries" is never
# removed or renamed, and never gains an argument.

## Input

takes-text = { $field } takes text.
takes-some-text = { $field } takes text that is not empty.
takes-shorter-text = { $field } takes at most { $most } characters.
takes-texts = { $field } takes a list of texts.
takes-count = { $field } takes a whole number, from 1 up.
takes-whole-number = { $field } takes a whole number from { $least } to { $most }.
takes-probability = { $field } takes a number from 0 to 1.
takes-one-of = { $field } takes one of: { $names }.
takes-object = { $field } takes a JSON object.
takes-objects = { $field } takes a list of JSON objects.
takes-time = { $field } takes a date or a time, such as 2026-03-02 or 2026-03-02T14:30:00Z.
takes-uuid = { $field } takes a UUID, such as 0198c5de-7a3b-7c41-9e02-5b1f6d8a4c77.
takes-cursor = cursor takes the next_cursor of the page before.
too-large = { $field } takes at most { $kib } KiB.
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
pass-may-not = A teacher's pass opens one activity, and cannot do that.
pass-ended = This page has been open for too long. Open the activity again from your course.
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
session-has-ended = The session has ended, and takes no new message. This one is kept in its timeline.
session-not-completed = The session has not ended. Finalize it first.
slot-is-taken = Turn { $turn } already has a different { $role } message, and a message is never edited. This one is kept in the timeline.
turn-out-of-range = turn_number takes a whole number from 1 to { $last } in this session.
trial-is-not-delivered = The session is a trial, and a trial is never delivered.

## Turns

turn-is-not-next = The session's next turn is { $next }. This message is kept in its timeline.
turn-in-progress = Turn { $turn } is still being answered. Wait for its reply, and then send this one again.
turn-after-the-end = The session has ended, so this message gets no reply. It is in the transcript.
turn-model-unavailable = The tutor could not answer just now. Your message is safe, and no turn was used. You can try again.
turn-model-error = The tutor cannot answer until the school fixes its set-up. Your message is safe, and no turn was used. You can try again after that.
model-not-configured = No model is set up, so Organizer holds no conversation itself. Set model.provider, and the model's address or key.
tutor-notice = (An automatic notice: the tutor had no reply that it could send. Your message is saved.) How would you explain your thinking in other words, or with an example?
tutor-notice-last = (An automatic notice: the tutor had no reply that it could send. Your message is saved.) This was the last turn. Look back at how your thinking changed along the way.

model-unreachable = No answer from { $site }: { $cause }. Check that the model's server is up, and that model.url is right.
model-silent = { $site } sent nothing for { $timeout }. If it is only slow, raise model.idle_timeout.
model-timeout = The model did not finish within { $timeout }. If it is only slow, raise model.timeout.
model-crowded = Other calls took every place at the model for { $timeout }. Raise model.concurrency if the server can take more, or else model.timeout.
model-busy = { $site } is busy or failing (HTTP { $status }): { $said }
model-key-refused = { $site } refuses the key. Check model.api_key.
model-not-there = { $site } has no such route, or no model { $name } (HTTP { $status }). Check model.name, and model.url, which for an OpenAI-compatible server usually ends in /v1. It said: { $said }
model-context-exceeded = The model's context is smaller than model.context_tokens, which is { $tokens }. Lower that, or give the model more. It said: { $said }
model-refused = { $site } refuses the request (HTTP { $status }): { $said }
model-unreadable = The reply of { $site } is not in the provider's protocol. Check model.provider and model.url.
model-incomplete = The reply of { $site } ended before it was whole. If that goes on, check model.provider, and any proxy on the way.
model-empty = The model's reply had no text.
model-stopped = The model stopped with the reason "{ $reason }".
model-cut-off = The model's reply was cut off twice, the second time at { $tokens } tokens. A model that reasons needs more room: raise its context, and model.context_tokens.
model-not-to-schema = The model's reply twice failed to keep to its JSON Schema. Choose a server that enforces one, or a stronger model.
model-declined = The model declined to answer.

## Research

research-notice-no-result = (An automatic notice: the work that you asked for gave no usable result, so nothing was made. Your message is saved.) Would you ask again, perhaps for something shorter?
research-notice-artifact = (An automatic notice: the result is ready among this session's artifacts, but no words came with it.) Does it capture what you meant?

question-title = Research question
question-context = Context
question-problem = Problem
question-contribution = Contribution
question-elements = { $framework } elements

method-title = Check of the method
method-approved = The hypothesis is approved.
method-needs-refinement = The hypothesis needs refinement.
method-rejected = The hypothesis is rejected: as it stands, it cannot be tested.
method-hypothesis = Hypothesis
method-improvements = Improvements
method-testability = Testability
method-falsifiability = Falsifiability
method-specificity = Specificity
method-operationalisation = Operationalisation

literature-title = Literature
literature-supporting = In support
literature-opposing = Against
literature-works = Works that OpenAlex found for "{ $keywords }"
work-retracted = (retracted)
source-left-out = (Left out, since it cited a source that no search returned.)
search-empty = The literature search found no work for "{ $keywords }". That does not show that there is none: other words may find some.
search-failed = The literature search failed, so it brought no sources. You can ask for it again later.
search-rate-limited = The literature search has reached its rate limit, so it brought no sources. You can ask for it again later.

article-untitled = Article
article-references = References
article-missing = Still missing
article-objections = Open objections to the method
article-lacks-text = The article's text.
article-lacks-question = A structured research question.
article-lacks-method = A check of the method, for the question as it now stands.
article-lacks-literature = Literature from a search.

literature-off = literature.url is empty, so nothing is searched.
literature-unreachable = No answer from { $site }: { $cause }. Check literature.url, and that this server may reach it.
literature-unreadable = The reply of { $site } is not that of OpenAlex. Check literature.url.
literature-limited = { $site } allows no more searches for now. A literature.api_key allows more a day.
literature-refused = { $site } answered HTTP { $status }. Check literature.api_key and literature.url.

done-create-session = Session ready
done-save-message = Message saved
done-finalize-session = Session finalized
done-export-to-moodle = Session delivered to Moodle
done-retry-export = Failed deliveries queued again
done-get-session-status = Session found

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

## Failed deliveries

export-lease-expired = The node that made this attempt did not report back: it was killed, or lost the database. The next attempt takes over.
export-panicked = The attempt met a fault in Organizer. The log has the cause.
export-started-late = The database took all of this attempt's time, so nothing was sent. If it goes on, check the database, or raise export.timeout.
folder-unwritable = Cannot write to { $folder }: { $cause }. Free some space, make the folder writable, or change export.folder.
tls-no-roots = This machine has no root certificates, so { $site } cannot be verified. Install the ca-certificates package, or set SSL_CERT_FILE to a PEM file with the site's CA, and restart Organizer.
tls-untrusted = The certificate of { $site } is not trusted: { $cause }. For a private CA, set SSL_CERT_FILE to its PEM file and restart Organizer; otherwise renew the site's certificate.
moodle-unreachable = Cannot connect to { $site }: { $cause }. Check that Moodle is up, and that moodle.url is right.
moodle-cut-off = The connection to { $site } broke before a whole reply: { $cause }. If it goes on, check Moodle's web server and any proxy before it.
moodle-timeout = Moodle did not finish within { $timeout }. If it is only slow, raise export.timeout.
moodle-is-another-site = This session was launched from another site than moodle.url, so it gets no note there.
platform-unreachable = Cannot reach { $site }: { $cause }. Check that the site is up, and that Organizer's server can reach it.
platform-unexpected = { $site } answered with HTTP { $status }, and not as LTI prescribes. It may be in maintenance.
platform-silent = { $site } did not answer in time.
score-no-line-item = The activity has no place in the gradebook. In its Moodle settings, allow Organizer to add grades. Then open it, choose Edit, and save.
score-not-a-student = The gradebook takes no score for this person: they are not a student of the course. Enrol them as one. Then open the activity, choose Edit, and save.
score-no-platform = { $site } is no longer registered. Register it again, open the activity once, and replay the score.
score-no-token = { $site } gives Organizer no leave to send scores (HTTP { $status }). Check that the tool is still there with grade sync on, and that Moodle can fetch Organizer's /lti/jwks. By default it fetches nothing from a private address, nor from a port but 80 and 443.
score-not-allowed = The gradebook refuses Organizer's scores (HTTP { $status }). In the tool's settings, under Services, turn on grade sync.
moodle-maintenance = Moodle is in maintenance mode, or is being upgraded. Deliveries go on when its admin ends that. ({ $said })
moodle-database-down = Moodle cannot reach its own database. Its admin must bring that back. ({ $said })
moodle-busy = Moodle answered HTTP { $status }: it is in maintenance mode, or overloaded. Deliveries go on when it is back.
moodle-server-error = { $site } answered HTTP { $status }. Check the logs of Moodle's web server and of any proxy before it.
moodle-not-there = { $site } has no web service (HTTP { $status }). Set moodle.url to the address of Moodle's front page.
moodle-redirected = { $site } redirects to { $location }, and a token never follows a redirect. Set moodle.url to Moodle's own address, its wwwroot.
moodle-form-lost = The request reached { $site } without its form. Check that moodle.url is Moodle's own address, and that no proxy drops the body.
moodle-reply-unexpected = The reply of { $site } is not that of a Moodle web service. Check moodle.url, any sign-in page or proxy before Moodle, and that PHP does not display errors. ({ $said })
moodle-services-off = Moodle answered HTTP { $status }. In its site administration, turn on "Enable web services" and the REST protocol.
moodle-token-invalid = Moodle does not know the token, or it has expired. Create one under "Manage tokens", and set moodle.token. ({ $said })
moodle-access-denied = Moodle refuses { $function } to this token. Check that the external service is enabled and lists that function, that the token has not expired and allows this machine's address, and that its user is authorised and has webservice/rest:use. ({ $said })
moodle-account-inactive = The account of the token's user is suspended, unconfirmed or deleted. Make it active in Moodle. ({ $said })
moodle-profile-incomplete = The token's user has an incomplete profile. Fill in its required fields in Moodle. ({ $said })
moodle-policy-not-accepted = The token's user has not accepted the site policy. Sign in to Moodle as that user once, and accept it. ({ $said })
moodle-notes-off = Notes are turned off in Moodle. Turn on "Enable notes" under "Advanced features". ({ $said })
moodle-capability-missing = The token's user lacks a capability for { $function }. For notes its role needs moodle/notes:manage and moodle/notes:view. ({ $said })
moodle-function-unknown = Moodle has no function { $function }, or no record that it needs. Check moodle.function, and that its plugin is installed. ({ $said })
moodle-function-unconfirmed = { $function } did not answer with success: true. Check that plugin's log. ({ $said })
moodle-exception = Moodle failed in { $function }. Its own log has the cause. ({ $said })
moodle-user-missing = A Moodle note needs student.external_id, the student's { $field } in Moodle. Correct the session, and replay it if it has ended.
moodle-user-not-a-number = student.external_id is "{ $user }", but moodle.user_field is id, which is a number. Correct the session or the setting, and replay it if it has ended.
moodle-course-missing = A Moodle note needs chapter.course_id, the number of the course. Correct the session, and replay it if it has ended.
moodle-course-not-a-number = chapter.course_id is "{ $course }", but a Moodle note needs the number in the course's address. Correct the session, and replay it if it has ended.
moodle-user-unknown = Moodle shows no user with the { $field } "{ $user }". Correct student.external_id; or, if it is right, give the token's user the capabilities moodle/user:viewdetails, moodle/user:viewalldetails and, for e-mail, moodle/site:viewuseridentity. Then replay.
moodle-user-ambiguous = Several Moodle users have the { $field } "{ $user }". Make it unique in Moodle, and replay.
moodle-not-enrolled = Moodle does not show user { $user } in course { $course }. Enrol the student, show the course if it is hidden, or correct the session; or, if all is right, give the token's user moodle/course:view, moodle/course:viewparticipants, moodle/user:viewdetails and moodle/site:accessallgroups. Then replay.
moodle-course-closed = The token's user cannot enter this course. Give it moodle/course:view and, for a hidden course, moodle/course:viewhiddencourses. Then replay. ({ $said })
moodle-record-unknown = Moodle knows no such user or course. Correct student.external_id or chapter.course_id, and replay. ({ $said })
moodle-parameter-refused = Moodle refused a value sent to { $function }. Check student.external_id against moodle.user_field, correct the session, and replay. ({ $said })
moodle-document-refused = { $function } refused this session's document. Check that it takes one raw text parameter, session_data, and replay. ({ $said })
moodle-note-refused = Moodle did not take the note. Check the session's user and course, correct it, and replay. ({ $said })
moodle-too-large = The transcript is { $kib } KiB, more than Moodle's server takes. Raise PHP's post_max_size and any proxy's limit, and replay.
moodle-functions-missing = The token's service lacks { $functions }. In Moodle, open "External services", and add that under "Functions".
webhook-unreachable = No answer from { $site }: { $cause }. Check that the receiver is up, and that { $setting } is right.
webhook-timeout = { $site } did not answer within { $timeout }. Check the receiver: it should answer first, and do its work afterwards.
webhook-not-there = { $site } answered HTTP { $status }. Set { $setting } to the receiver's exact address: no redirect is followed.
webhook-not-trusted = { $site } answered HTTP { $status }. Check that the receiver has the same secret as Organizer, and that both clocks are right.
webhook-refused = { $site } will not take this document (HTTP { $status }). Find out why in the receiver's log, mend that, and replay.
webhook-server-error = { $site } answered HTTP { $status }. The receiver's log has the cause.
analyst-unreachable = No answer from the analyst at { $site }: { $cause }. Check that it is up, and that analyst.url is right.
analyst-timeout = The analyst at { $site } did not answer within { $timeout }. If it is only slow, raise analyst.timeout.
analyst-refused = The analyst at { $site } answered HTTP { $status }. Check analyst.url, and the analyst's log.
analyst-unreadable = The findings of the analyst at { $site } cannot be stored: { $cause }
analyst-empty = The analyst at { $site } must answer a JSON object with one of ai_probability, ai_verdict, ai_confidence, flags and metrics.
analyst-not-awaited = Organizer was stopping or overloaded, and did not wait for the analyst.

## Transcripts

sheet-title-socratic = Tutoring session: { $student }
sheet-title-research = Research session: { $student }
sheet-chapter = Chapter
sheet-started = Started
sheet-duration = Duration
sheet-not-ended = not ended
sheet-words = Words
sheet-word-counts = student { $student }, tutor { $tutor }
sheet-response-time = Mean time to answer
sheet-question = Question
sheet-turn = Turn { $turn }
sheet-version = Version { $version }, from turn { $turn }. Written by a model, from the conversation.
sheet-student = Student
sheet-tutor = Tutor
sheet-no-message = no message
sheet-findings = The analyst's findings
sheet-mean-probability = Mean probability of AI writing
sheet-flags = Flags
sheet-no-flags = none
sheet-caveat = These are an automatic detector's estimates. They can be wrong, and prove nothing.
sheet-finding = Analyst: { $finding }
sheet-probability = AI probability { $percent }
sheet-verdict = verdict { $verdict }
sheet-confidence = confidence { $confidence }
sheet-flagged = flags { $flags }
sheet-footer = Organizer session { $session }. Times are in { $zone }.

## Settings

settings-not-toml = { $file } is not valid TOML at line { $line }: { $cause }
file-unreadable = Cannot read { $file }: { $cause }
model-needs-key-or-url = model.provider is set, so model.api_key must be too (for Anthropic, ANTHROPIC_API_KEY will do), or model.url for a server of your own.
takes-api-key = { $field } takes ASCII characters, and no space.
takes-temperature = { $field } takes a number from 0 to 2.
setting-unknown = { $field } is not a setting. `organizer config` lists them.
setting-misspelt = { $field } is not a setting. Did you mean { $closest }?
setting-needs-another = { $given } is set, so { $missing } must be too.
takes-duration = { $field } takes a duration with its unit, such as "200ms", "30s", "5m" or "7d", up to ten years.
takes-address = { $field } takes a host and a port, such as "127.0.0.1:8080".
takes-url = { $field } takes an address that starts with https:// or http://, and has no password or query.
takes-webhook-url = { $field } takes an address that starts with https:// or http://, and has no user, password or #.
takes-webhook-secret = { $field } takes "whsec_" followed by base64. `echo whsec_$(openssl rand -base64 32)` makes one.
takes-smtp-url = { $field } takes an address such as "smtps://user:password@mail.example.edu", or "smtp://user:password@mail.example.edu?tls=required" for STARTTLS. Percent-encode special characters in the user and the password.
takes-email = { $field } takes e-mail addresses, such as "it@example.edu" or "Organizer <organizer@example.edu>".
takes-origins = { $field } takes a list of origins with no path, such as "https://chat.example.edu".
takes-database-url = { $field } takes an address that starts with postgres://. For SQLite, leave it unset.
takes-timezone = { $field } takes a time zone, such as "America/Sao_Paulo" or "UTC".
takes-key = { $field } takes at least { $least } ASCII characters, and no space.

meaning-listen = The address and port of the HTTP API.
meaning-data-dir = The folder for organizer.db, admin.key and exports/.
meaning-locale = The language, where neither the request nor the session names one: en or pt-BR.
meaning-timezone = The time zone of the times in readable transcripts.
meaning-allowed-origins = The origins whose pages may call the API from a browser.
meaning-database-url = A PostgreSQL address. Unset, Organizer uses SQLite in data_dir.
meaning-public-url = The address at which browsers and Moodle reach this server. Students' links, LTI and alerts use it.
meaning-admin-key = An admin key. Unset, the first start makes one and writes it to admin.key.
meaning-sessions-max-turns = The turns of a Socratic session that does not name its own.
meaning-sessions-abandon-after = How long a Socratic session may be idle before it is abandoned.
meaning-sessions-abandon-research-after = How long a research session may be idle before it is abandoned.
meaning-export-retry-delays = The wait after each failed attempt. The last one repeats.
meaning-export-alert-after = At this many failed attempts of one delivery, an alert is raised.
meaning-export-give-up-after = At this many failed attempts, a delivery is given up.
meaning-export-max-age = A delivery that still fails at this age is given up.
meaning-export-timeout = The limit on one whole attempt.
meaning-export-concurrency = Attempts at once, for each destination, on each node.
meaning-export-folder = A folder that gets every transcript. Unset, exports/ gets those with no other destination.
meaning-moodle-url = The address of Moodle's front page.
meaning-moodle-token = The token of Moodle's web service.
meaning-moodle-user-field = The Moodle field that student.external_id holds: id, idnumber, username or email.
meaning-moodle-function = A web-service function that gets the JSON, in place of a course note.
meaning-webhook-url = An address that gets every transcript, as signed JSON.
meaning-webhook-secret = The Standard Webhooks secret that signs them. Several, parted by spaces, each sign.
meaning-alerts-webhook-url = An address that gets each alert as JSON, such as a chat tool's incoming webhook.
meaning-alerts-smtp-url = The mail server that sends alerts.
meaning-alerts-email-from = The sender of alert e-mails.
meaning-alerts-email-to = Who gets alert e-mails.
meaning-model-provider = The model's protocol: anthropic, or openai for any OpenAI-compatible server. Unset, Organizer holds no conversation.
meaning-model-url = The model's server. Unset, the provider's own service.
meaning-model-name = The model. For anthropic, claude-sonnet-5-5 unless set.
meaning-model-api-key = The key of the model's server.
meaning-model-timeout = The limit on one whole turn.
meaning-model-idle-timeout = The silence after which a call is tried again. Unset, half of model.timeout, and at least a minute.
meaning-model-concurrency = Model calls at once, on each node.
meaning-model-context-tokens = The model's context. Unset, 100000 at the provider's own service, and 4096 elsewhere.
meaning-model-temperature = How freely the model chooses its words. Unset, none is sent, as recent hosted models demand.
meaning-analyst-url = An outside AI detector, which gets the student's message of each turn that Organizer holds.
meaning-analyst-timeout = The limit on the analyst's answer.
meaning-orchestrator-prompts-dir = A folder whose files replace the built-in prompts of the same name.
meaning-orchestrator-delegation = In research, whether a specialist runs at once (automatic), or after the student agrees (ask).
meaning-literature-url = The OpenAlex API, which the Researcher searches. Empty, it searches nothing.
meaning-literature-api-key = A key of OpenAlex, which allows more searches a day.

## Commands

serve-address = Address
serve-database = Database
serve-destination = Destination
serve-paused = { $place } (paused)
serve-held = { $place } (held)
serve-dashboard = Dashboard
serve-model = Model
serve-no-model = none, so turns are refused
serve-admin-key = Admin key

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

session-facts = Status: { $status }. Student: { $student }. Moodle user: { $user }. Moodle course: { $course }.
session-corrected = Corrected.
session-corrected-now-replay = Corrected. To send it, run: organizer queue replay --session { $session }
session-corrected-too-late = Corrected. But Moodle already has this transcript, and a correction does not move it.
report-progress = Writing sessions
report-unwritable = Cannot write the report: { $cause }

backup-progress = Copying, MiB
backup-done = Copied { $from } to { $file }. Sessions: { $count }.
backup-exists = { $file } exists, and a backup replaces nothing. Name a new file.
backup-failed = Cannot write the backup { $file }: { $cause }. Check that its folder exists, is writable and has room.
backup-needs-pg-dump = The database is PostgreSQL, which has its own tool: pg_dump --format=custom --file=FILE DATABASE_URL
backup-no-database = There is no database at { $file }. Run the command in the server's folder, and with its --config.

erase-unknown = No session has the student.id "{ $student }". `organizer session list --search NAME` shows a student's id.
erase-would = This would erase for good: sessions: { $sessions }, messages: { $messages }.
erase-needs-yes = Nothing was erased. Add --yes to erase.
erase-progress = Erasing
erase-done = Erased: sessions: { $sessions }, messages: { $messages }.
erase-done-before = Nothing is left to erase. This student was erased on { $time }.
erase-copies = Copies that Organizer cannot erase. Keep this list, and erase them there:
erase-wiping = Rewriting the database
erase-left-in-backups = Earlier backups still hold this student.
erase-left-on-postgres = Earlier backups still hold this student. So may PostgreSQL's own files, until it reuses the space or you run VACUUM FULL.
erase-busy = A delivery of this student's is still running. Pause the queue, and run the command again.
erase-file-stays = Cannot remove { $file }: { $cause }. Run the command again as the user that runs the server.
erase-not-wiped = The sessions are erased, but the database's file may still hold their text: { $cause }. It needs free space of twice the database's size, and no long read. Run the command again.
copy-note = { $session }: moodle, { $place }: note { $note }, on user { $user } in course { $course }
copy-score = { $session }: lti_score, { $place }: a score, for user { $user } in course { $course }
copy-delivered = { $session }: { $destination }, { $place }
copy-not-found = { $session }: folder, { $place }: its files were not found from here
copy-unconfirmed = { $session }: { $destination }, { $place }: perhaps, since a write was never confirmed

demo-sample = A sample conversation. Both sides are scripted, and go through the real API:
demo-student = Sample student
demo-chapter = Sample: the seasons
demo-question = Why is summer warmer than winter?
demo-student-1 = Because the Earth is closer to the Sun in summer.
demo-tutor-1 = In January it is summer in Brazil and winter in Canada. How far is each from the Sun then?
demo-student-2 = The same distance, so it can't be that. Is it the tilt of the Earth?
demo-tutor-2 = Shine a torch straight at a table, then at a slant. What happens to the patch of light?
demo-student-3 = It spreads out and gets weaker. So the half that leans to the Sun gets stronger light, and longer days.
demo-tutor-3 = You tested your first idea and found a better one. What would the seasons be like with no tilt at all?
demo-delivered =
    The session has ended, and its transcript is delivered. Open it in a browser:
      { $page }
demo-next-without-server = Next, start `organizer serve` and follow "A first session" in the README.
demo-next =
    The server runs until Ctrl-C. Open its dashboard, and sign in with the key in { $key_file }:
      http://{ $address }/admin
    Or from another terminal, in this folder, try:
      curl -H "Authorization: Bearer $(cat { $key_file })" http://{ $address }/v1/sessions/{ $session }
demo-failed = The demo failed: { $cause }. Delete the folder { $folder }, and try again.

chat-which-question = The question to discuss:
chat-lacks-moodle = Moodle will not take this transcript without its user and course. Start with --user and --course, or with --trial to deliver nothing.
chat-session = Session { $session }
chat-help = Type a message, and press Enter. /end ends the session, and /quit leaves it for later.
chat-you = You
chat-your-turn = You (turn { $turn } of { $of })
chat-waiting = The tutor is thinking…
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
doctor-database-closed = { $cause } Check that it is running, and the database_url or data_dir setting.
doctor-database-read-only = { $database } takes no writes. Check its disk's free space, its permissions, and that no other program holds it locked.
doctor-folder-ok = { $address } is writable.
doctor-webhook-ok = { $address } confirmed a signed organizer.test event.
doctor-moodle-ok = { $address } is Moodle { $release }. It takes the token, and offers the functions.
doctor-lti-ok = { $issuer } shows its keys, accepts Organizer's, and would take scores.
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
doctor-model-no-json = It gave no JSON to a schema. The tutor works without, but research sessions and an eval's judge do not. { $cause }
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
alert-webhook-refused = { $site } answered HTTP { $status }. Check that alerts.webhook_url is the exact address, and still valid.
email-failed = Cannot send e-mail to { $to } through { $site }: { $cause }. Check alerts.smtp_url with its port, TLS, user and password, and that the server takes mail from alerts.email_from to that address.

title-database-unavailable = the database does not answer
title-destination-held = deliveries are held
title-export-failing = deliveries keep failing
title-export-dead = deliveries were given up
title-queue-backlog = the queue is long
title-export-success-low = most attempts fail
title-export-stale = a delivery has waited a day

alert-database-unavailable = The node { $node } cannot use its database ({ $database }), so students' messages are being refused. Check that the database is running and reachable, and that its disk has room. Organizer recovers by itself.
alert-destination-held = Moodle takes no transcripts. None is lost: they wait, and go by themselves when it does again. { $cause }
alert-scores-held = Moodle takes no scores. None is lost: they wait, and go by themselves when it does again. { $cause }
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
resolved-destination-held = The hold on Moodle has ended. { $advice }
resolved-export-failing = No delivery to { $place } keeps failing any more.
resolved-export-failing-with-dead = No delivery to { $place } is being retried again and again any more. But some are given up, and need a replay: { $count }.
resolved-export-dead = Every delivery to { $place } that was given up has been replayed or cancelled.
resolved-queue-backlog = No more than { $most } deliveries wait for { $place } now.
resolved-export-success-low = The attempts at { $place } no longer mostly fail.
resolved-export-stale = No delivery to { $place } is 24 hours old any more.

## LTI

launch-refused = The activity could not be opened
launch-lacks = Open the activity again from your course. If this page comes back, tell Moodle's administrator that the request has no usable "{ $name }".
launch-by-platform = Sign in to Moodle, and open the activity again from your course. The error that came in place of a launch was "{ $said }".
launch-message-type = Open the activity from your course's page. Organizer does not take a request of the kind "{ $kind }".
launch-algorithm = Open the activity again from your course. If this page comes back, tell Moodle's administrator that a launch must be signed with the algorithm RS256.
launch-issuer = Organizer does not know the issuer "{ $issuer }". Ask Moodle's administrator to register it, with an address from `organizer lti invite`.
launch-audience = This launch is meant for the client ID "{ $id }", which is not Organizer's. Ask Moodle's administrator to compare the tool's client ID with `organizer lti list`.
launch-deployment = Organizer does not know the deployment "{ $id }". Ask Moodle's administrator to add it, with `organizer lti add`.
launch-no-keys = Organizer could not fetch Moodle's keys to check this launch. Open the activity again in a minute. If this page comes back, show it to Moodle's administrator.
launch-signature = The launch's signature is not Moodle's. Open the activity again from your course. If this page comes back, ask Moodle's administrator to check the keys URL in `organizer lti list --json`.
launch-expired = The launch has expired. Open the activity again from your course. If this page comes back, ask Moodle's administrator to check the clocks of both servers.
launch-nonce = This launch did not begin here, or began too long ago. Open the activity again from your course.
launch-replayed = This launch has been used already. Open the activity again from your course: nothing that you wrote is lost.
launch-role = Your role in this course does not allow that. Students take part in an activity, and teachers set it up. If your role is wrong, ask your teacher.
launch-too-early = This activity is not ready yet
launch-ask-teacher = Your teacher has not set its question. Come back later, or let them know.
launch-no-cookie = Your browser has blocked a cookie
launch-use-window = Organizer needs one to know that it was you who opened the activity. In a window of its own, that usually works. If you see this page there too, allow cookies for this site.
launch-allow-cookies = Organizer needs one to know that it was you who came. Allow cookies for this site, and try again. Or save the activity without selecting content, open it, and set its question there.
launch-open-window = Open in a new window
register-description = A conversation with an AI tutor, which the teacher can read afterwards.
register-title = This address is for Moodle
register-how = As an administrator, open Site administration > Plugins > Activity modules > External tool > Manage tools. Paste this address as the tool URL, and choose Add LTI Advantage.
register-done = Organizer is registered
register-next = Two steps remain, on Organizer's card in the list of tools. Choose Activate. Then open its settings, and set "Tool configuration usage" to show it in the activity chooser.
register-but = One thing does not work yet, and teachers cannot add activities until it does. `organizer doctor` tries it again.
register-close = Continue
register-refused = Organizer was not registered
register-invitation-ended = This address has been used, has expired, or is not whole. `organizer lti invite` makes a new one.
register-failed = The address is still good. Mend the cause, and paste it again.
register-lacks = The platform gave no usable "{ $name }". `organizer lti add` registers one by hand.
register-other-issuer = The platform's configuration names an issuer at another address than its own.
score-comment = Full marks for taking part. What you said was not graded.
platform-unknown = No platform has that issuer and client ID. `organizer lti list` shows them.
lti-invited = In Moodle, paste it at Site administration > Plugins > Activity modules > External tool > Manage tools, and choose Add LTI Advantage. It works once, within { $days } days, for whoever has it.
lti-added = { $issuer } may launch Organizer. In its settings for the tool, give:
lti-launch-url = Tool, redirection and content selection URL
lti-login-url = Initiate login URL
lti-keys-url = Public keyset
lti-removed = That platform can no longer launch Organizer. Its sessions are kept.
lti-warning = Warning: { $words }
lti-no-public-url = public_url is not set, so browsers are sent to { $root }. Set it to the address at which students reach this server.
lti-public-url-is-plain = public_url is plain HTTP. Anybody on the network can read what students write, and a Moodle on HTTPS will not show the activity.
lti-platform-is-plain = { $issuer } is reached by plain HTTP. Anybody on the network between could forge a launch. Use HTTPS outside a trial.
