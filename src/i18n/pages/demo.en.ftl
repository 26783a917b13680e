### What the demo adds to the pages. The folder `demo` has the words that it replaces in them.

sample = Sample
label = The sample students are made up. Their messages, replies and diagnoses were written for this demo, not by the tutor's model.
replay = Replay
no-model = No model is set up, so nobody can answer you here. This page replays a sample conversation instead.
next-turn = Play the next turn
