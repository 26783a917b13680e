### Only where the page replays.

you = Sample student
read-by-teacher = In a real class the student writes here, an AI answers, and the teachers read the conversation.
read-by-model = What a student writes goes to the AI model that their school chose. Their name is not sent with it.
