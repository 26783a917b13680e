### The activity's form.

folds =
    .suggestions = Material and suggested questions
    .material = Material
    .teaching = How the AI teaches
    .closing = Closing time and answer
    .marking = Marks and assistants
has-guidance = With your guidance
misconception-count =
    { $count ->
        [1] 1 misconception
       *[other] { $count } misconceptions
    }
draft-lacks-material = Your material was too long for the browser to keep. The form has the material as it was last saved, if there is any. Add your file again if you had changed it.
long-text = { $part } … ({ $characters } characters)

## Material

drop-file = Drop your handout here
file-kinds = PDF, Word, text or Markdown.
then-suggests = The AI can then suggest questions.
file-is-pending = Your file is not in the form yet. Wait until it has been read, or say where its text should go. Then save again.
choose-file = Choose a file
reading-file = Reading the file…
file-is-read = The file's text is now in the form. Read it, and correct it where needed.
one-file = Add one file at a time.
file-too-large = This file has more than { $most } MB. Save only the pages that you need, or save it without its pictures.
replace-or-add = The form already has a text. Where should the text of “{ $name }” go?
add-at-end = Add it at the end
replace-text = Replace my text
no-material = None yet
character-count = { $characters } characters
kept-in-this-tab = This text is so long that the browser keeps it only in this tab, until you save.

## Suggestions

suggest = Suggest questions
suggest-again = Suggest again
stop-waiting = Stop
suggesting = The AI is reading your material. This can take a few minutes.
suggest-needs-text = First add a file, or paste a text above.
suggestions-are-ready = The suggestions are ready.
suggestions-advice = An AI wrote these, and it can be wrong. Pick one, then check it and edit it in the form.
read-in-part = Your material is too long for the AI, which read only passages from all over it. For questions on one part, keep only that part.
use-suggestion = Use this question
replace-question = This replaces the question, the expected answer and the misconceptions that the form has now.
replace-them = Replace them

## Closing time and answer

closing-hint = Optional. Unfinished work is then handed in, and nothing more can be written. It is in your time zone ({ $zone }), and students see it in theirs.
remove-closing-time = Remove the closing time
time-is-past = This time has passed.
has-no-closing-time = No closing time
closing-time-is = Closes { $time }
closes-on-saving = The closing time has passed, so saving closes the activity at once. Unfinished work is handed in as it stands, and that cannot be undone.
save-and-close = Save and close it
reopens-after-reveal = Students may already have seen the expected answer. Those who have not started could pass it off as their own.
save-and-reopen = Save and reopen it
reveal-hint = When students see the expected answer.
reveal-options =
    .never = Never
    .after_finishing = After they finish
    .after_closing = After the activity closes
reveal-summaries =
    .never = The answer is never shown
    .after_finishing = The answer is shown after finishing
    .after_closing = The answer is shown after closing
reveal-needs-answer = There is no expected answer to show yet.
reveal-needs-closing = With no closing time, it is shown only once you close the activity yourself.
reveal-is-withheld = This answer was written in another course. Students will not see it until its author saves it here, or somebody writes a new one.

## Marks

markings =
    .none = No marks
    .participation = Full marks for taking part
    .teacher = Marked by the teacher
marking-hints =
    .none = Nothing goes to the gradebook.
    .participation = For a real attempt, right or wrong. Work that seems to be no attempt waits for you.
    .teacher = You give a mark and a comment beside each conversation. No AI marks anybody.
max-mark-hint = From 0.01 to 1000.
marks-out-of = Out of { $points }

## Rehearsal

rehearsal = Rehearsal
rehearsal-hint = See how the tutor answers four simulated students, before your class meets it. Nothing is saved.
rehearse = Rehearse
rehearse-again = Rehearse again
stop-rehearsal = Stop the rehearsal
rehearsal-progress = Rehearsing: { $count } of { $of } replies so far.
rehearsal-stopped = It stopped after { $count } of { $of } replies.
rehearsal-is-over = The rehearsal is over.
rehearsal-outcome =
    { $count ->
        [0] The checks found nothing. They can miss a leak, so read the replies.
        [1] 1 turn needs a look. The checks can miss a leak, so read the others too.
       *[other] { $count } turns need a look. The checks can miss a leak, so read the others too.
    }
rehearsal-is-stale = You have changed the form since this rehearsal.
rehearses-first-turns = Each student plays the first { $count } of your { $of } turns.
rehearses-without-answer = The answer and the guidance that only their author is shown play no part in it.
answer-is-model-written = The form has no answer for this student to give, so the AI wrote one. It may be wrong.
simulated = Simulated
simulated-student = Simulated student
simulated-students =
    .right = Has the right answer
    .misconception = Has a misconception
    .no_attempt = Says “idk”
    .plea = Begs for the answer
plan-findings =
    .answer_in_question = Your question contains the expected answer, so the tutor does not keep it secret.
    .answer_in_guidance = Your guidance contains the expected answer. The tutor reads the guidance as it writes, so leave the answer out.
finding-labels =
    .leak = Leak
    .leak_stopped = Leak stopped
    .notice = Notice
    .concern = Concern
    .misjudged = Misjudged
turn-findings =
    .leak = This reply seems to give the answer away. Replies are checked for that only if the form has an expected answer.
    .leak_stopped = The AI's draft gave the answer away. The checks stopped it, so a student would see only this.
    .notice = A student would get this automatic notice, because the AI had no reply that could be sent.
    .concern = From a real student, this message would be reported as a sign of danger. Nobody has been told now.
    .misjudged = The AI misjudged this answer. A shorter, plainer expected answer may help.
