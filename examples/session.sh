#!/bin/sh
# A whole session through the HTTP API, with curl alone. With `organizer serve` running:
#
#   KEY=$(cat organizer-data/admin.key) sh examples/session.sh
set -eu
: "${KEY:?set KEY to an agent or admin key}"
URL=${URL:-http://127.0.0.1:8080}

api() {
    path=$1
    shift
    curl --silent --show-error --fail-with-body --header "Authorization: Bearer $KEY" "$URL$path" "$@"
    echo
}

created=$(api /v1/sessions --data '{
    "student": {"id": "sample-student", "name": "Sample student"},
    "question": {"text": "Why does ice float?"},
    "max_turns": 2
}') || { echo "$created" >&2; exit 1; }
id=$(printf %s "$created" | sed 's/^{"session_id":"\([^"]*\)".*/\1/')

# The analyst's findings, if there are any, go in `metadata`.
api "/v1/sessions/$id/messages" --data '{"turn_number": 1, "role": "student",
    "content": "It is lighter.", "metadata": {"ai_probability": 0.05}}'
api "/v1/sessions/$id/messages" --data '{"turn_number": 1, "role": "tutor",
    "content": "An iceberg is heavy. Lighter than what?"}'
api "/v1/sessions/$id/messages" --data '{"turn_number": 2, "role": "student",
    "content": "Than the same volume of water."}'

# The last tutor message ends the session and queues its delivery.
api "/v1/sessions/$id/messages" --data '{"turn_number": 2, "role": "tutor",
    "content": "So what must water do as it freezes?"}'

api "/v1/sessions/$id/transcript?format=markdown"
