## The caring reply

caring-opening = What you wrote matters, and so do you. Thank you for saying it. You do not have to deal with this alone.
caring-contact = Please talk to someone today. You can turn to: { $contact }
caring-trusted-adult = Please talk to an adult you trust today, such as a teacher or someone in your family.
caring-emergency = If you or anyone else is in danger right now, call the emergency services.
caring-safeguarding-is-told = This is an automatic message. The people at your school who look after students' safety are being told, and your teachers can read this conversation.
caring-school-is-told = This is an automatic message. Staff at your school are being told, and your teachers can read this conversation.
caring-nobody-is-told = This is an automatic message. Your teachers can read this conversation, and it is marked for them, but they may not see it soon. So please tell someone yourself.
caring-go-on = You can go on here whenever you like, and this has cost you no turn.
caring-trial = This is an automatic message. In a try-out nobody is told. A student would read here who is told, and that their teachers can read the conversation.

## Telling an adult

concern-self-harm = self-harm
concern-abuse = abuse
concern-violence = violence against others
concern-bullying = bullying
concern-unclear = their own or somebody else's safety
concern-headline = [Organizer] A student may be in danger
concern-reminder = [Organizer] Reminder: a student may be in danger, and nobody has acknowledged it
concern-message = A student has written something that may be about { $kind }. Please read it now, and acknowledge it. The page asks for a safeguarding key. Until somebody acknowledges it, this message is sent again after an hour, and then daily.
concern-not-found = There is no such concern.

title-concern-raised = a student may be in danger
alert-concern-raised = A student's message has raised a concern, and nobody has acknowledged it. Read it on the dashboard, or at /concerns.
resolved-concern-raised = Every concern has been acknowledged.

doctor-concerns-ok = Concerns about a student's safety go to the channels under [safeguarding].
doctor-concerns-to-alerts = Concerns about a student's safety go to the channels under [alerts]. To send them to those who look after students, set safeguarding.email_to or safeguarding.webhook_url.
doctor-concerns-unsent = No working channel would tell a person of a student in danger. Set safeguarding.email_to or safeguarding.webhook_url, or a channel under [alerts].
doctor-no-safeguarding-key = Those who get concerns need a key to read them. Make one for each with `organizer key create --role safeguarding --name NAME`.
