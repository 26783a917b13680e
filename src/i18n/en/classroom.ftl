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
launch-ask-teacher = Your teacher has yet to set or choose its question. Come back later, or let them know.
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
members-no-token = { $site } does not let Organizer read a course's members, so a teacher who has left stays signed in. In the tool's settings, under Services, set "IMS LTI Names and Role Provisioning" to use the service.
doctor-lti-no-groups = No launch from { $issuer } has said which groups a person is in, so assistants see every student. In the tool's settings, add the custom parameter organizer_groups=$Moodle.Person.userGroupIds, and then click Select content in any activity's settings. You need not save it.

## Activities

activity-not-found = There is no such activity.
activity-changed = Somebody else has saved this activity meanwhile. Read their version, and save again.
activity-has-closed = This activity has closed, and takes no new message.
activity-is-open = This activity has not closed, so the student can work as usual.
student-not-in-class = There is no such student in this class.
message-not-found = The student has no message in that turn.
mark-needs-launch = Only a session that began in an activity can have a mark.
mark-needs-end = The student has not finished. End the session before you mark it.
trial-has-no-mark = A try-out gets no mark.
mark-not-given = This student has no mark yet.
marks-are-off = This activity gives no marks.
restart-needs-launch = Only a session that began in an activity can be started over.

## The class as a spreadsheet

class-csv-name = Name
class-csv-user = Moodle user ID
class-csv-email = E-mail
class-csv-progress = Progress
class-csv-mark = Mark
class-csv-messages = Messages written
class-csv-words = Words written
class-csv-opened = Opened ({ $zone } time)
class-csv-finished = Finished ({ $zone } time)
class-csv-ended-by = Ended by
class-csv-question = Question
class-csv-ai-probability = Detector's AI estimate (0 to 1)
class-csv-flags = Detector's flags
class-csv-earlier-attempt = Earlier attempt
class-csv-only-opened = Opened
class-csv-in-progress = In progress
class-csv-left-unfinished = Left unfinished
class-csv-has-finished = Finished
class-csv-by-last-turn = The last turn
class-csv-by-student = The student
class-csv-by-teacher = A teacher
class-csv-by-school = The school's system
class-csv-max-mark = Out of
class-csv-comment = Comment
class-csv-first-understanding = First understanding (the AI's reading)
class-csv-last-understanding = Last understanding (the AI's reading)
class-csv-correct = Has the answer
class-csv-partial = Has part of it
class-csv-misconception = Misconception
class-csv-no-attempt = No attempt
class-csv-not-started = Not started
class-csv-by-closing-time = The closing time
