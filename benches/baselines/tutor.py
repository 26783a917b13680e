"""A baseline: a tutor's turn, as FastAPI and LangGraph would usually do it.

It makes Organizer's three model calls with Organizer's prompts, and streams the same events. The
checkpointer commits each step to PostgreSQL before the next begins.
"""

import hmac
import json
import operator
import os
import uuid
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal, TypedDict

import aiohttp
from fastapi import Depends, FastAPI, Header, HTTPException, Request
from fastapi.responses import StreamingResponse
from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver
from langgraph.graph import START, StateGraph
from langgraph.runtime import Runtime
from psycopg import AsyncConnection
from psycopg.rows import DictRow, dict_row
from psycopg_pool import AsyncConnectionPool
from pydantic import BaseModel, Field

AUTHORIZATION = f"Bearer {os.environ['API_KEY']}"
MODEL_URL = f"{os.environ['MODEL_URL']}/chat/completions"
TASK = "Question: Why is summer warmer than winter?"
ANSWER = "Expected answer: Axial tilt"

PROMPTS = Path(__file__).parents[2] / "src/orchestrator/prompts"
DIAGNOSIS, TUTOR, LEAK_CHECK = (
    (PROMPTS / f"{name}.txt").read_text() for name in ["diagnosis", "tutor", "leak-check"]
)

Message = dict[str, str]


class Turn(BaseModel):
    turn_number: int = Field(ge=1)
    content: str = Field(min_length=1, max_length=256 << 10)


class Diagnosis(BaseModel):
    concern: Literal["none", "self_harm", "abuse", "violence", "bullying"]
    understanding: Literal["correct", "partial", "misconception", "no_attempt"]
    misconception: str | None
    quote: str | None


class LeakCheck(BaseModel):
    gives_answer: bool


SCHEMAS = {
    "diagnosis": Diagnosis.model_json_schema(),
    "leak_check": LeakCheck.model_json_schema(),
}


class State(TypedDict, total=False):
    messages: Annotated[list[Message], operator.add]
    understanding: str
    draft: str


@dataclass
class Context:
    http: aiohttp.ClientSession


async def ask(runtime: Runtime[Context], agent: str, system: str, messages: list[Message]) -> str:
    runtime.stream_writer(("step", {"agent": agent}))
    body: dict[str, object] = {
        "model": "stand-in",
        "stream": True,
        "messages": [{"role": "system", "content": system}, *messages],
    }
    if agent in SCHEMAS:
        schema = {"name": agent, "schema": SCHEMAS[agent]}
        body["response_format"] = {"type": "json_schema", "json_schema": schema}
    pieces = []
    async with runtime.context.http.post(MODEL_URL, json=body) as response:
        async for line in response.content:
            if line.startswith(b"data: {"):
                for choice in json.loads(line[6:])["choices"]:
                    pieces.append(choice["delta"].get("content", ""))
    return "".join(pieces)


async def diagnose(state: State, runtime: Runtime[Context]) -> State:
    system = f"{DIAGNOSIS}\n{TASK}\n{ANSWER}"
    said = await ask(runtime, "diagnosis", system, state["messages"])
    return {"understanding": Diagnosis.model_validate_json(said).understanding}


async def write(state: State, runtime: Runtime[Context]) -> State:
    system = f"{TUTOR}\n{TASK}\nThe student is at: {state['understanding']}"
    return {"draft": await ask(runtime, "tutor", system, state["messages"])}


async def check(state: State, runtime: Runtime[Context]) -> State:
    draft = [{"role": "user", "content": state["draft"]}]
    said = await ask(runtime, "leak_check", f"{LEAK_CHECK}\n{ANSWER}", draft)
    leaks = LeakCheck.model_validate_json(said).gives_answer
    reply = "Try again." if leaks else state["draft"]
    runtime.stream_writer(("delta", {"text": reply}))
    return {"messages": [{"role": "assistant", "content": reply}]}


@asynccontextmanager
async def lifespan(app: FastAPI) -> AsyncIterator[None]:
    pool = AsyncConnectionPool(
        os.environ["DATABASE_URL"],
        connection_class=AsyncConnection[DictRow],
        min_size=16,
        open=False,
        kwargs={"autocommit": True, "prepare_threshold": 0, "row_factory": dict_row},
    )
    connector = aiohttp.TCPConnector(limit=0)
    async with pool, aiohttp.ClientSession(connector=connector) as http:
        saver = AsyncPostgresSaver(pool)
        await saver.setup()
        graph = StateGraph(State, context_schema=Context)
        graph.add_sequence([diagnose, write, check]).add_edge(START, "diagnose")
        app.state.graph, app.state.context = graph.compile(saver), Context(http)
        yield


async def authenticate(authorization: Annotated[str, Header()]) -> None:
    if not hmac.compare_digest(authorization, AUTHORIZATION):
        raise HTTPException(401)


app = FastAPI(lifespan=lifespan)


@app.post("/v1/sessions/{session_id}/turns", dependencies=[Depends(authenticate)])
async def take(session_id: uuid.UUID, turn: Turn, request: Request) -> StreamingResponse:
    async def events() -> AsyncIterator[str]:
        async for name, data in request.app.state.graph.astream(
            {"messages": [{"role": "user", "content": turn.content}]},
            {"configurable": {"thread_id": str(session_id)}},
            context=request.app.state.context,
            stream_mode="custom",
            durability="sync",
        ):
            yield f"event: {name}\ndata: {json.dumps(data)}\n\n"
        done = {"session_id": str(session_id), "turn_number": turn.turn_number}
        yield f"event: done\ndata: {json.dumps(done)}\n\n"

    return StreamingResponse(events(), media_type="text/event-stream")
