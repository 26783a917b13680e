## Turns

turn-is-not-next = The session's next turn is { $next }. This message is kept in its timeline.
turn-in-progress = Turn { $turn } is still being answered. Wait for its reply, and then send this one again.
turn-after-the-end = The session has ended, so this message gets no reply. It is in the transcript.
turn-in-line = The AI is busy with other students. Your message is safe, and no turn was used. Send it again shortly.
turn-model-unavailable = The AI could not answer just now. Your message is safe, and no turn was used. You can try again.
turn-tutor-unavailable = No reply has come from the tutor yet. Your message is safe, and you can ask for the reply again.
turn-model-error = The AI cannot answer until the school fixes its set-up. Your message is safe, and no turn was used. You can try again after that.
model-not-configured = No model is set up, so Organizer holds no conversation itself. Set model.provider, and the model's address or key.
tutor-notice = (An automatic notice: the tutor had no reply that it could send. Your message is saved.) How would you explain your thinking in other words, or with an example?
tutor-notice-last = (An automatic notice: the tutor had no reply that it could send. Your message is saved.) This was the last turn. Look back at how your thinking changed along the way.
notice-declined = (An automatic notice: the AI would not answer that message, and will not see it again. Your message is saved.) How would you go on in other words?
notice-read-in-part = (An automatic notice: your message was too long for the AI, which read only a part of it: the beginning and the end. All of it is saved.)

model-unreachable = No answer from { $site }: { $cause }. Check that the model's server is up, and that model.url is right.
model-silent = { $site } sent nothing for { $timeout }. If it is only slow, raise model.idle_timeout.
model-timeout = The model did not finish within { $timeout }. If it is only slow, raise model.timeout.
model-crowded = Other calls took every place at the model for { $timeout }. Raise model.concurrency if the server can take more, or else model.timeout.
model-busy = { $site } is busy or failing (HTTP { $status }): { $said }
model-key-refused = { $site } refuses the key. Check model.api_key.
model-not-there = { $site } has no such route, or no model { $name } (HTTP { $status }). Check model.name, and model.url, which for an OpenAI-compatible server usually ends in /v1. It said: { $said }
model-context-exceeded = The model's server refuses a prompt as too long, although it was fitted to a context of { $tokens } tokens. Give the model a larger context. It said: { $said }
model-out-of-money = The account at { $site } has reached its spending cap or has no credit left (HTTP { $status }). Raise the cap or add credit there. It said: { $said }
model-refused = { $site } refuses the request (HTTP { $status }): { $said }
model-unreadable = The reply of { $site } is not in the provider's protocol. Check model.provider and model.url.
model-incomplete = The reply of { $site } ended before it was whole. If that goes on, check model.provider, and any proxy on the way.
model-empty = The model's reply had no text.
model-stopped = The model stopped with the reason "{ $reason }".
model-cut-off = The model's reply was cut off twice, the second time at { $tokens } tokens. A model that reasons needs more room: raise its context, and model.context_tokens if that is set.
model-not-to-schema = The model's reply failed to keep to its JSON Schema. Choose a server that enforces one, or a stronger model.
model-declined = The model declined to answer.

doctor-context-set = That size is model.context_tokens.
doctor-context-reported = The server reports that size.
doctor-context-hosted = That size suits a hosted model, since the server reported none. It is lowered if the server refuses a prompt as too long. For a model of your own behind a gateway, set model.context_tokens.
doctor-context-local = The server does not report the size that it gives this model, so a small one is assumed. Set model.context_tokens to the real one.
doctor-context-lowered = The server refused a request as too long, so the size was lowered. Set model.context_tokens to the real one.
doctor-context-below-setting = The server gives less than model.context_tokens, so the smaller size is used. Give the model more there, or remove the setting.
doctor-context-small = A conversation needs a context of at least { $least } tokens. Give the model more on its server.

## Research

research-notice-no-result = (An automatic notice: the work that you asked for gave no usable result, so nothing was made. Your message is saved.) Would you ask again, perhaps for something shorter?
research-notice = (An automatic notice: the facilitator had no reply that it could send. Your message is saved.) How would you explain your thinking in other words, or with an example?
research-notice-artifact = (An automatic notice: the result is ready among this session's documents, but no words came with it.) Does it capture what you meant?
artifact-topic = Topic: { $topic }

question-title = Research question
question-context = Context
question-problem = Problem
question-contribution = Contribution
question-elements = { $framework } elements

method-title = Check of the method
method-approved = The hypothesis is approved.
method-needs-refinement = The hypothesis needs refinement.
method-rejected = The hypothesis is rejected: as it stands, it cannot be tested.
method-hypothesis = Hypothesis
method-improvements = Improvements
method-testability = Testability
method-falsifiability = Falsifiability
method-specificity = Specificity
method-operationalisation = Operationalisation

literature-title = Literature
literature-supporting = In support
literature-opposing = Against
literature-works = Works that OpenAlex found for "{ $keywords }"
work-retracted = (retracted)
source-unchecked = (source not checked)
link-left-out = (unchecked link left out)
citation-left-out = (unknown citation left out)
search-off = The literature search is turned off here, so I cannot look for sources. Your article does not need any, and you can name sources of your own.
search-empty = The literature search found no work for "{ $keywords }". That does not show that there is none: other words may find some.
search-failed = The literature search failed, so it brought no sources. You can ask for it again later.
search-rate-limited = The literature search has reached its rate limit, so it brought no sources. You can ask for it again later.

article-untitled = Article
article-references = References
article-missing = Still missing
article-objections = Open objections to the method
article-lacks-text = The article's text.
article-lacks-question = A structured research question.
article-lacks-method = A check of the method, for the question as it now stands.
article-lacks-literature = Literature from a search.

literature-off = literature.url is empty, so nothing is searched.
literature-unreachable = No answer from { $site }: { $cause }. Check literature.url, and that this server may reach it.
literature-unreadable = The reply of { $site } is not that of OpenAlex. Check literature.url.
literature-limited = { $site } allows no more searches for now. A literature.api_key allows more a day.
literature-refused = { $site } answered HTTP { $status }. Check literature.api_key and literature.url.

done-create-session = Session ready
done-save-message = Message saved
done-finalize-session = Session finalized
done-export-to-moodle = Session delivered to Moodle
done-retry-export = Failed deliveries queued again
done-get-session-status = Session found

## Testing a model

model-test-passed = The model's diagnoses are believed. Of the control answers, it called { $found } of { $right } right ones correct, and { $missed } of { $wrong } wrong ones.
model-test-failed = The model's diagnoses are not believed, so the tutor tells no student that they are right or wrong. Of the control answers, it called { $found } of { $right } right ones correct, and { $missed } of { $wrong } wrong ones. Choose a stronger model. After a change on the model's server, run `organizer doctor --retest-model`.
doctor-diagnosis-trusted = The model's diagnoses are believed with no test, since model.diagnosis is "trust".
doctor-diagnosis-ignored = The model's diagnoses are not believed, since model.diagnosis is "ignore".
doctor-diagnosis-untested = The model's diagnoses could not be tested, so they are not believed yet. { $cause }
eval-model-test-progress = Testing the model's diagnoses
eval-data-progress = Asking the model
eval-data-invalid = { $file } must have one JSON object a line, in the shape that the documentation of `organizer eval` gives: { $cause }
eval-dialogue-unanswerable = A dialogue must end with a message of the student's. This one does not: { $question }
eval-intervals = Each figure is a count, its share, and in brackets the share's 95% interval.
eval-code-alone = No model was asked, so these figures are for code alone. Each is a count, its share, and in brackets the share's 95% interval.
