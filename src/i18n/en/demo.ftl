## In the terminal

demo-starting = Setting up the sample class…
demo-ready = The sample class is in { $folder }. Its students, replies and diagnoses were written for the demo. Here is one of the transcripts that it delivered:
demo-open = Open this address to enter as the teacher, a student or the operator. Ctrl-C ends the demo.
demo-not-serving = To see the teacher's, the student's and the operator's pages, run `organizer demo` in a terminal, or run `organizer demo --serve`.
demo-model-fails = The model does not answer, so a student will get no reply. { $cause }
demo-folder-unusable = The demo cannot write to { $folder }: { $cause }. Run it in a folder that you can write to.
demo-failed = The demo could not set up its sample class. { $cause }
demo-too-slow = The demo could not set up its sample class in two minutes. `organizer demo --verbose` shows what it waits for.

## The page to enter from

demo-title = Organizer demo
demo-introduction = A sample class has been talking with a tutor about adding fractions. Choose whose view to see. Each opens in a new tab, and you can have them all open at once.
demo-teacher = Teacher
demo-teacher-hint = See who needs help, and read the one concern. Then click “Insights” for what the class thinks, and mark the work that waits.
demo-enter-teacher = Enter as the teacher
demo-student = Student
demo-student-talks = Answer the question, rightly or wrongly, and the real tutor replies. Then find yourself in the teacher's class list, as a visitor.
demo-student-watches = Step through a sample conversation as a student sees it. It then stands last in the teacher's list: mark it there, and come back to see the mark.
demo-enter-student = Enter as a student
demo-enter-new-student = Enter as a new student
demo-operator = Operator
demo-operator-hint = One delivery has failed and waits for its retry. Read why, click “Retry now”, and open a session to see its timeline.
demo-enter-operator = Enter as the operator
demo-sample-note = This is a sample. Its students are made up, and their messages, the replies and the diagnoses were written for it, not by the tutor's model. A stand-in on this computer plays Moodle and a webhook's receiver.
demo-no-model = No model is set up, so the student's page replays a sample. To talk to the real tutor, start the demo with a model's settings, such as `ORGANIZER_MODEL__PROVIDER=anthropic` and your `ANTHROPIC_API_KEY`.
demo-model-note = What you write as a student goes to the model { $model }. The start tests it with about 20 short calls at most, and the sample class makes none.
demo-use-address = To enter, open the whole address that `organizer demo` printed in its terminal. Each run has a new one.
demo-question-changed = The replay was written for the sample's own question, which has since been edited. Start the demo again to see it.
