"""A tutor of your own, over HTTP. It needs only Python 3.10.

KEY=$(organizer key create --role agent) URL=http://127.0.0.1:8080 python3 own_tutor.py
"""

import json
import os
import sys
import time
from urllib.request import Request, urlopen

URL = os.environ.get("URL", "http://127.0.0.1:8080")
HEADERS = {"Authorization": f"Bearer {os.environ['KEY']}", "Content-Type": "application/json"}


def call(path: str, body: object = None) -> str | None:
    data = None if body is None else json.dumps(body).encode()
    try:
        with urlopen(Request(URL + path, data, HEADERS), timeout=60) as response:
            return str(response.read(), "utf-8")
    except OSError as error:  # Organizer is away, or another agent was first.
        print(path, error, file=sys.stderr)
        time.sleep(1)
        return None


def reply_to(said: str, has_concern: bool) -> str:
    """A real tutor reads GET /v1/sessions/{id} here, and asks its model."""
    if has_concern:
        return "Thank you for telling me. Please talk to an adult you trust today."
    return f"You say: “{said[:200]}” How could you test that?"


while True:
    for turn in json.loads(call("/v1/turns/waiting?wait=30s") or "{}").get("items", []):
        content = reply_to(turn["content"], turn["has_concern"])
        reply = {"turn_number": turn["turn_number"], "role": "tutor", "content": content}
        call(f"/v1/sessions/{turn['session_id']}/messages", reply)
