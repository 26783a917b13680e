### The page of those who look after students' safety.

title = Concerns about students
key = Safeguarding key
key-hint = Whoever runs Organizer at your school gives you this key. The page forgets it when you close the tab.
sign-in = Sign in
wrong-key = That key does not open this page. Check that you have all of it, or ask for a new one.
none-open = No concern is open.
earlier = Acknowledged lately
limits = Organizer misses some students in danger, and some concerns are false alarms. It is no substitute for people who know the students.
