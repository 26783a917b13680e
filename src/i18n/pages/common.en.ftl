### The words of the parts that several pages show.

unreachable = The server does not answer. Check your connection, and try again.
barred = The school's network refused that (HTTP { $status }). Try a shorter or plainer text, or ask for help.
loading = Loading…
cancel = Cancel
sign-out = Sign out
sign-out-loses = This browser keeps no drafts, so what you have typed will be lost.
keeps-no-draft = This browser keeps no drafts. Copy your text before you leave the page or take a break.
endings =
    .signedOut = You have signed out
    .idle = You were signed out, because the page was not in use
    .ended = You are no longer signed in
    .returning = Returning to Moodle…
open-again = To go on, open the activity again from your course.
question = Question
student = Student
turn = Turn
no-messages = No message yet.
analyst = Analyst:
ai-probability = AI probability
version = Version
kinds =
    .question = Research question
    .method = Method
    .literature = Literature
    .article = Article
speakers =
    .socratic = Tutor
    .research = Facilitator
close = Close
formula-hint = Put a formula between dollar signs: $x^2$, or $3 \times 4$.
preview = Preview
open-concerns =
    { $count ->
        [one] A student may be in danger
       *[other] { $count } messages say that a student may be in danger
    }
read-concern = Read
concern-kinds =
    .self_harm = Self-harm
    .abuse = Abuse
    .violence = Violence
    .bullying = Bullying
    .unclear = Unclear
concern-in-turn = A concern about turn { $turn }
concern-advice = Read the marked message below, and follow your school's safeguarding procedure. It may be a false alarm. Acknowledge it once somebody has taken it up: that ends the reminders.
concern-note = What was done (optional)
acknowledge = Acknowledge
acknowledged-by = Acknowledged by { $who }
raised-concern = This message raised a concern.
was-refused = not taken into the conversation
was-filtered = The AI provider's content filter stopped this message. Please read it.
diagnosis = The AI's reading:
teachers-reading = A teacher's reading:
understandings =
    .correct = has the answer
    .partial = has a part of it
    .misconception = is mistaken
    .no_attempt = made no attempt
