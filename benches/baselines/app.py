"""A baseline: Organizer's save, as FastAPI and asyncpg would usually do it.

It writes the same rows to the same tables, in one transaction for each request.
"""

import hmac
import json
import os
import uuid
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated, Literal

import asyncpg
from fastapi import Depends, FastAPI, Header, HTTPException, Request
from pydantic import BaseModel, Field

AUTHORIZATION = f"Bearer {os.environ['API_KEY']}"

UPDATE_SESSION = """
    UPDATE chat_sessions SET
        interactions_remaining = interactions_remaining - $2,
        student_messages = student_messages + 1 - $2,
        status = CASE WHEN interactions_remaining = $2 THEN 'completed' ELSE status END,
        completed_at = CASE WHEN interactions_remaining = $2 THEN now() END,
        last_activity_at = now()
    WHERE id = $1 AND status = 'active'
    RETURNING status, interactions_remaining"""
INSERT_MESSAGE = """
    INSERT INTO chat_messages (id, session_id, turn_number, role, content, created_at)
    VALUES ($1, $2, $3, $4, $5, now())"""
INSERT_EVENT = """
    INSERT INTO session_events (session_id, at, type, actor, data)
    VALUES ($1, now(), 'message_saved', 'agent', $2)"""
QUEUE_EXPORT = """
    WITH events AS (
        INSERT INTO session_events (session_id, at, type, actor, data) VALUES
        ($2, now(), 'status_changed', 'agent', '{"from": "active", "to": "completed"}'),
        ($2, now(), 'export_queued', 'agent', '{"destination": "moodle"}')
    )
    INSERT INTO export_queue (id, session_id, destination, status, retry_count, claims,
                              next_retry_at, queued_at, created_at)
    VALUES ($1, $2, 'moodle', 'pending', 0, 0, now(), now(), now())"""


class Message(BaseModel):
    turn_number: int = Field(ge=1)
    role: Literal["student", "tutor"]
    content: str = Field(min_length=1, max_length=256 << 10)


class Saved(BaseModel):
    message_id: uuid.UUID
    session_id: uuid.UUID
    session_status: str
    interactions_remaining: int


@asynccontextmanager
async def lifespan(app: FastAPI) -> AsyncIterator[None]:
    url = os.environ["DATABASE_URL"]
    async with asyncpg.create_pool(url, min_size=16, max_size=16) as pool:
        app.state.pool = pool
        yield


async def authenticate(authorization: Annotated[str, Header()]) -> None:
    if not hmac.compare_digest(authorization, AUTHORIZATION):
        raise HTTPException(401)


app = FastAPI(lifespan=lifespan)


@app.post("/v1/sessions/{session_id}/messages", dependencies=[Depends(authenticate)])
async def save(session_id: uuid.UUID, message: Message, request: Request) -> Saved:
    message_id, turn, role = uuid.uuid4(), message.turn_number, message.role
    event = json.dumps({"message_id": str(message_id), "turn_number": turn, "role": role})
    pool: asyncpg.Pool[asyncpg.Record] = request.app.state.pool
    async with pool.acquire() as db, db.transaction():
        session = await db.fetchrow(UPDATE_SESSION, session_id, int(role == "tutor"))
        if session is None:
            raise HTTPException(409)
        await db.execute(INSERT_MESSAGE, message_id, session_id, turn, role, message.content)
        await db.execute(INSERT_EVENT, session_id, event)
        if session["status"] == "completed":
            await db.execute(QUEUE_EXPORT, uuid.uuid4(), session_id)
    return Saved(
        message_id=message_id,
        session_id=session_id,
        session_status=session["status"],
        interactions_remaining=session["interactions_remaining"],
    )
