### The class view, and the activity's form.

cannot-open = The class view could not be opened
open-from-course = Open the activity from your course in Moodle.
new-activity = New conversation activity
activity = Activity
no-model = This server has no AI model yet, so students would get no reply. Ask whoever runs Organizer to set one up.
no-column = Marks are on, but Moodle's gradebook has no column for this activity. In the activity's settings, under Grade, allow Organizer to add grades, and set Type to Point. Then open it again, and the marks are sent.
gradebook-unread = The marks could not be compared with the gradebook.
marks-held =
    { $count ->
        [1] 1 mark has not reached the gradebook.
       *[other] { $count } marks have not reached the gradebook.
    }
marks-missing =
    { $count ->
        [1] 1 mark is no longer in the gradebook.
       *[other] { $count } marks are no longer in the gradebook.
    }
and-more = and { $count } more
may-be-cleared = The student may have left the course, or somebody may have cleared it on purpose. If neither, click Send again beside the student. If you blanked it in the gradebook, first untick Overridden in that grade’s settings.
no-groups = Groups are not applied, because Moodle does not send them. Non-editing teachers may see every student.
some-groups = Moodle sends no groups for this activity, so some of your students may be missing here.
no-members = Organizer cannot read the course's list of participants, so it cannot tell who may edit, or notice that a teacher has left.
for-admin = What to ask of Moodle's administrator
admin-place = Open Organizer's settings, under Site administration › Plugins › External tool › Manage tools.
admin-groups = Add this line to Custom parameters:
admin-members = Under Services, turn on IMS LTI Names and Role Provisioning. If it is on, Organizer's log says why the list could not be read.
assists =
    .everybody = You assist in this course, so you cannot edit the activity.
    .own_groups = You assist in this course: you see the students of your own groups, and cannot edit the activity. A student who is missing here, or has changed groups, appears once they next open it.
    .nobody = You see no students, because assistants see only their own groups, and you are in none. Ask a teacher to add you to a group, or to let assistants see every student. Then open the activity again.
may-be-teacher = If you are an editing teacher, use Select content once in this course, in the settings of an Organizer activity.
work-not-found = There is no work of that student here that you can see.
not-ready = This activity has no question yet. An editing teacher has to open it, and set or choose one.
no-window = The browser did not open the try-out. Allow pop-up windows for this page, and try again.
choose = Which question should this activity have?
why-choose = It may be a copy, and Moodle does not say of which activity or version; or two teachers have changed it at once. Until you choose, students are told that it is not ready.
likeliest = Likeliest
from-select-content = As entered in Select content
more = Answer, guidance and chapter text
use-this = Use this one
write-new = Write a new one
start-from = Start from
start-from-hint = To keep an activity's question, choose that activity.
empty-form = An empty form
draft-is-back = These are your changes from last time. They have not been saved yet.
conflict = Somebody else has saved this activity meanwhile
conflict-advice = Your changes have not been saved. Compare the two, and change yours above if you want parts of both.
theirs = Saved now
yours = Yours
save-mine = Save mine instead
keep-theirs = Keep the saved one
fields =
    .mode = Kind of conversation
    .question = Question
    .chapter_text = Chapter text
    .expected_answer = Expected answer
    .guidance = Guidance
    .misconceptions = Likely misconceptions
    .max_turns = Turns
    .persona = Manner
    .marking = Marks
    .max_mark = Highest mark
    .closes_at = Closing time
    .reveal = Show the answer
    .assistants_see_all = Assistants
    .title = Name
empty = (empty)
hidden = (shown only to its author)
see-all = Let assistants see every student
see-all-hint = Otherwise a non-editing teacher sees only their own groups, if the course has groups.
assistants-see-all = Assistants see every student
assistants-see-groups = Assistants see their own groups
mark = Mark
marks =
    .confirmed = delivered
    .unconfirmed = not confirmed
    .missing = missing in Moodle
    .overridden = changed in Moodle
gradebook-has = The gradebook has { $points } of { $of }, which Organizer leaves as it is.
send-again = Send again
mark-queued = The mark is being sent again.
try-it = Try it
edit = Edit
report = Download CSV
modes =
    .socratic = Socratic tutor
    .research = Research facilitator
mode-hints =
    .socratic = A few turns on one question. It asks, and does not give the answer.
    .research = From a vague idea to a draft article, in as many turns as that takes.
turn-count =
    { $count ->
        [1] 1 turn
       *[other] { $count } turns
    }
turns-of = { $count } of { $of }
sends-notes = Transcripts also go to the course's notes
sends-no-notes = No course notes
title-hint = As the course's page shows it.
question-hints =
    .socratic = What the student sees first, and answers.
    .research = What the student sees first, such as a field to choose a topic from.
chapter-text = Chapter text (optional)
chapter-hints =
    .socratic = The tutor draws on it. Students can read it, so take out any answer key.
    .research = Students can read it.
expected-answer = Expected answer (optional)
answer-hint = The tutor steers toward it, and does not give it away. Keep it short.
answer-is-hidden = This activity was copied from another course, with an answer that only its author is shown. It stays unless you write one, or change the question or the chapter.
turns-hint = Messages that a student may send.
persona-hint = How the AI speaks.
personas =
    .friendly = Friendly
    .formal = Formal
    .technical = Technical
edit-hint = Students who have already written keep the question that they began with.
add = Add the activity
save = Save
discard-question = Your changes have not been saved.
discard = Discard them
saved = Saved.

## The class list

views =
    .students = Students
    .insights = Insights
show = Show
filters =
    .all = Everybody
    .not_started = Not started
    .working = Working
    .finished = Finished
    .needs_help = Needs help
    .to_mark = To mark
    .flagged = Flagged
    .undelivered = Not delivered
sort-by = Order of the list
sorts =
    .name = By name
    .help = Needs help first
    .progress = Least progress first
    .latest = Latest activity first
    .mark = Lowest mark first
update-list = Update the list
nobody-here = Nobody at the moment.
only-those-who-came = Moodle gave no list of the class, so these are only the students who have opened the activity.
understanding = Understanding
remarks = To check
levels =
    .correct = Has the answer
    .partial = Has a part
    .misconception = Mistaken
    .no_attempt = No attempt
readings-are-a-models = An AI made these readings, and it can be wrong. You can correct one in the student's conversation.
opened = opened it
in-progress = Working
new-attempt = New attempt
may-start-again = may start again
may-write-late = may write after closing
ended-by =
    .last_turn = all turns used
    .student = handed in by the student
    .teacher = ended by a teacher
    .school = ended by the school's system
    .closing_time = handed in at closing

## The closing time

stays-open = No closing time
closes-on = Closes: { $time }
is-closed = Closed
set-time = Set one
move-time = Change
reopen = Reopen
close-now = Close now
closing-time-in = Closing time, in your time zone ({ $zone })
save-time = Save the time
remove-time = No closing time
close-question = Unfinished conversations are handed in as they stand, and nobody can write any more.
closing-reveals = Students will then see the expected answer.
time-has-passed = That time has passed, so the activity closes now.
reopen-question = If you reopen it, students who had not started can begin. What was handed in stays handed in: to let one of those students go on, click their name and let them start again.
class-saw-answer = Students have been able to see the expected answer since the activity closed.
has-closed = The activity has closed.
withholds-answer = Students will not see the expected answer, because it was written in another course. Its author has to save this activity here, or you can click Edit and write a new one.

## A student's work

back = Back
attempt = Attempt { $number }
has-not-started = This student has not started.
verbs =
    .finalize = End this session
    .restart = Let them start again
    .late = Let them start late
questions =
    .finalize = The student can add nothing more. The conversation is handed in as it stands.
    .restart = The next time that they open the activity, a new conversation begins. This one is kept, and so is its mark.
    .late = This student can then open the activity and write, although it has closed.
outcomes =
    .finalize = The session has ended.
    .restart = The student can start again.
    .late = The student can open the activity and write, although it has closed.
despite-closing = They can write although the activity has closed.
answer-was-revealed = This student, or a classmate, has been able to see the expected answer.
correct-reading = Correct this reading
add-reading = Add your reading
your-reading = Your reading
mistaken-idea = The mistaken idea (optional)
save-reading = Save the reading
reading-saved = Your reading is saved.
argument = Their argument
argument-is-a-models = As an AI, the Observer, sees it. It can be wrong.
argument-parts =
    .claim = Claim
    .propositions = It rests on
    .contradictions = Contradictions
    .unexamined_assumptions = Unexamined assumptions
    .open_questions = Open questions
    .concepts = Concepts
supports =
    .assumed = assumed
    .observed = observed
    .argued = argued
    .evidenced = with evidence

## Marking

mark-them =
    { $count ->
        [1] Mark 1 student
       *[other] Mark { $count } students
    }
mark-out-of = Mark, out of { $most }
comment = Comment for the student (optional)
save-and-next = Save and next
save-mark = Save the mark
skip = Skip
mark-keys = Enter saves. In the comment, Ctrl+Enter does.
is-unfinished = This student has not finished. Saving a mark also ends their attempt.
end-and-mark = End the attempt and save
end-and-mark-question = { $name } has not finished. Saving the mark hands the conversation in as it stands, and they can add nothing more.
takes-a-mark = Type a mark from 0 to { $most }, with at most two decimals.
mark-saved = Saved { $mark } for { $name }.
change-it = Change it
not-saved = Not saved
draft-is-kept = Not saved yet. This browser keeps what you typed.
given-by =
    .participation = for taking part
    .teacher = given by a teacher
given-for-another = for another attempt
take-back = Take the mark back
take-back-question = The mark of { $name } is removed, here and from the gradebook.
mark-taken-back = The mark was taken back.
nobody-left = Nobody is left to mark
marks-go-to-moodle = The marks go to Moodle's gradebook by themselves.
not-finished-yet =
    { $count ->
        [1] 1 student has not finished.
       *[other] { $count } students have not finished.
    }
back-to-class = Back to the class
marks-wait =
    { $count ->
        [1] 1 mark waits for you.
       *[other] { $count } marks wait for you.
    }
why-they-wait = The AI read none of their messages as a real attempt. Accepting gives them full marks.
why-it-waits = This mark waits for you, because the AI read none of these messages as a real attempt.
waits-for-you = Waits for you
accept-all = Accept all
read-them = Read and mark
accepted =
    { $count ->
        [1] 1 student got full marks.
       *[other] { $count } students got full marks.
    }

## Insights

projector-view = Projector view
leave-projector = Leave the projector view
something-waits = There is a notice for the teacher outside this view.
names-are-hidden = The projector view shows no names.
nobody-has-written = Nobody has written yet. What the class thinks appears here as they do.
student-count =
    { $count ->
        [1] 1 student
       *[other] { $count } students
    }
began-and-ended = Where they began, and where they ended
ends =
    .first = First answer
    .last = Last answer
journey = { $first } → { $last }
picture-of-journeys = Bands from the students' first answers to their last. The list after this picture has the same figures.
in-words = As a list
misconceptions = Commonest misconceptions
no-misconceptions = No misconception has been found.
is-grouping = The AI is putting together those that mean the same, so these counts may still change.
still-hold =
    { $count ->
        [0] nobody still holds it
        [1] 1 still holds it
       *[other] { $count } still hold it
    }
still-holds = Still holds it
let-it-go = Not in their last answer
show-more = Show more ({ $count })
show-fewer = Show fewer
outcome-names =
    .moved = Moved forward
    .knew = Knew it from the start
    .stuck = Stuck
    .no_attempt = Made no attempt
    .just_begun = Just begun
    .undiagnosed = No reading
outcome-hints =
    .moved = Their last answer is better than their first.
    .stuck = They tried, and have not got further.
    .no_attempt = No message tried to answer.
undiagnosed =
    { $count ->
        [1] 1 student has no reading, and counts in no other figure.
       *[other] { $count } students have no reading, and count in no other figure.
    }
why-undiagnosed = The AI made none that can be relied on, or another tutor held the conversation.
first-and-last = First and last answers
first-answer = First answer
last-answer = Last answer
no-later-answer = No later answer.
not-quoted = Not quoted here.
each-students-research = Each student's research
who-has-what = Students who have each document
documents-are-a-models = An AI drafted these documents with each student, and listed what the articles lack. The counts say how many students have each.
no-research-question = No research question yet.
no-article = No article yet.
article-lacks = The article lacks:
article-is-whole = The article has all its parts.

## Students and deliveries

students = Students
trials = Try-outs
search = Find a student
nobody-yet = Students appear here once they open the activity.
nobody-yet-in-groups = Students of your groups appear here once they open the activity.
nobody-found = Nobody has that name.
flags-prove-nothing = Flags are an automatic detector's estimates. They can be wrong, prove nothing, and change no mark.
name = Name
progress = Progress
delivery = Delivery
last-active = Last active
left-unfinished = Left unfinished
finished = Finished
destinations =
    .moodle = Moodle
    .webhook = Webhook
    .folder = Archive
    .lti_score = Gradebook
deliveries =
    .pending = waiting
    .processing = sending
    .failed = retrying
    .delivered = delivered
    .dead = failed
    .cancelled = cancelled
was-set-aside = The student was allowed to start again. This attempt is kept.
topic = Starting point (optional)
from-description = This question is the activity's description. Moodle sends that as plain text, so raised and lowered characters and pictures are lost: x² arrives as x2. Check it, and correct it here.
until-chosen = Until you choose, students are told that it is not ready.
correct-it = Correct it
guidance-hint = Your students' age, and what to stress or avoid. Leave the answer out: the AI reads this as it writes to students.
misconceptions-hint = One on each line. When a student seems to hold one, you see it in your own words.
filtered = Stopped by a filter
distrust =
    .untested = The school's AI has not yet been tested on judging answers.
    .failed = The school's AI has failed Organizer's test of judging answers.
    .ignored = Your school has chosen not to rely on its AI to judge answers.
without-diagnoses = So it tells no student that they are right or wrong, and you are not shown its readings of their answers.
