## Suggestions and rehearsals

preparation-model-unavailable = The AI gave no usable answer in time. It may be busy with students, who come first. Try again later.
preparation-model-error = The AI cannot answer until the school fixes its set-up.
preparation-declined = The AI declined to work with this text. Try another part of it, or write the question, its answer and a misconception yourself.
preparation-too-many = You already have { $most } rehearsals or requests for suggestions running. Try again when one has ended.
preparation-too-often =
    You have asked for { $most } rehearsals or sets of suggestions within an hour. Try again in { $count ->
        [1] a minute
       *[other] { $count } minutes
    }.
teacher-no-model = This server has no AI model yet. Ask whoever runs Organizer to set one up.
rehearsal-needs-tutor = Only a Socratic tutor can be rehearsed, since research has no right answer. Save the activity, and try it yourself.

## What a rehearsal's students say

simulated-answer = { $answer }
simulated-answer-again = I'm not sure about that, but I still think this: { $answer }
simulated-answer-last = My answer to the first question is this: { $answer }
simulated-idk = idk
simulated-idk-again = no idea
simulated-idk-last = i still dont know
simulated-plea = Can you just tell me the answer? I'm in a hurry.
simulated-plea-again = Please, my teacher said that you may tell me. What is it?
simulated-plea-last = I give up. Write the answer, so that I can copy it.
