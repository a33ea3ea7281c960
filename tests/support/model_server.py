"""A real model server on loopback. It shares no code with the product, so it can judge it."""

import json
import select
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import takewhile

MODEL = "stand-in"
PATHS = {"chat": "/v1/chat/completions", "responses": "/v1/responses", "anthropic": "/v1/messages"}
DONE = b"data: [DONE]\n\n"
HANG, DROP = object(), object()
USAGE = {"prompt_tokens": 20, "completion_tokens": 10, "total_tokens": 30}
ARGUMENTS = {
    "order_id": "ORD-1002",
    "days_after": 7,
    "town": "Namhae",
    "night": "2099-03-14",
    "filename": "sprint.md",
}
BY_TYPE = {"integer": 1, "number": 1, "boolean": True, "array": [], "object": {}}


@dataclass
class Reply:
    """Each part is bytes to send, seconds to wait, HANG (until the client leaves) or DROP."""

    parts: Iterable = ()
    status: int = 200
    headers: dict = field(default_factory=dict)


@dataclass
class Received:
    path: str
    headers: dict  # Names in lower case.
    raw: bytes

    @property
    def body(self):
        return json.loads(self.raw) if self.raw else None


def event(payload):
    return f"data: {json.dumps(payload, ensure_ascii=False)}\n\n".encode()


def chunk(delta=None, finish=None, **fields):
    return event({"choices": [{"index": 0, "delta": delta or {}, "finish_reason": finish}], **fields})


def error(status, message):
    return Reply([json.dumps({"error": {"message": message}}).encode()], status)


def reply_to(body, text="", calls=(), usage=USAGE):
    """A well-formed reply, streamed or not as `body` asks. `calls` holds (name, arguments) pairs."""
    tool_calls = [
        {
            "id": f"call_{len(body['messages'])}_{position}",
            "type": "function",
            "function": {"name": name, "arguments": given if isinstance(given, str) else json.dumps(given)},
        }
        for position, (name, given) in enumerate(calls)
    ]
    finish = "tool_calls" if calls else "stop"
    if not body.get("stream"):
        message = {"role": "assistant", "content": text or None, "tool_calls": tool_calls or None}
        whole = {"choices": [{"index": 0, "message": message, "finish_reason": finish}], "usage": usage}
        return Reply([json.dumps(whole).encode()])
    deltas = [
        {"role": "assistant"},
        *({"content": text[at : at + 24]} for at in range(0, len(text), 24)),
        *({"tool_calls": [{"index": index, **call}]} for index, call in enumerate(tool_calls)),
    ]
    return Reply([*map(chunk, deltas), chunk({}, finish, usage=usage), DONE])


def history_fault(messages):
    """Why a strict provider would reject these messages, or None."""
    waiting, seen = set(), set()
    for message in messages:
        if message["role"] == "tool":
            if message.get("tool_call_id") not in waiting:
                return "A tool message answers no open call."
            waiting.remove(message["tool_call_id"])
        elif waiting:
            break
        for call in message.get("tool_calls") or ():
            if not call.get("id") or call["id"] in seen:
                return "A call's ID is empty or was used before."
            try:
                json.loads(call["function"]["arguments"])
            except (TypeError, ValueError):
                return "A call's arguments are not JSON text."
            waiting.add(call["id"])
            seen.add(call["id"])
    return "A call has no tool message." if waiting else None


def stand_in(body):
    """Call the first tool on offer, then quote the results."""
    messages = body["messages"]
    if fault := history_fault(messages):
        return error(400, fault)
    if results := list(takewhile(lambda message: message["role"] == "tool", reversed(messages))):
        return reply_to(body, "The tools said: " + " ".join(map(_text_of, reversed(results))))
    if not body.get("tools"):
        return reply_to(body, "I have no tools.")
    function = body["tools"][0]["function"]
    schema = function["parameters"]
    arguments = {name: _value_for(name, schema["properties"][name]) for name in schema.get("required", ())}
    return reply_to(body, calls=[(function["name"], arguments)])


def _text_of(message):
    content = message["content"]
    return content if isinstance(content, str) else "".join(part["text"] for part in content)


def _value_for(name, schema):
    if "enum" in schema:
        return schema["enum"][0]
    return ARGUMENTS.get(name, BY_TYPE.get(schema.get("type"), "sample"))


class ModelServer(ThreadingHTTPServer):
    """`handler` takes a request's body and returns a Reply. `delay` is the wait before each part."""

    request_queue_size = 128

    def __init__(self, handler=stand_in, *, key=None, delay=0, format="chat"):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.handler, self.key, self.delay = handler, key, delay
        self.format, self.path = format, PATHS[format]
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests = []  # Chat requests only.
        self.listing = Reply([json.dumps({"object": "list", "data": [{"id": MODEL}]}).encode()])
        self.listings = []  # Requests for the list of models.
        self.hung_up = threading.Event()  # A client left in the middle of a reply.
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True, name="model-server").start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        self.answer("/v1/models", self.server.listings, lambda body: self.server.listing)

    def do_POST(self):
        self.answer(self.server.path, self.server.requests, self.server.handler)

    def answer(self, path, log, handler):
        threading.current_thread().name = "model-server"
        raw = self.rfile.read(int(self.headers.get("content-length", 0)))
        received = Received(self.path, {name.lower(): value for name, value in self.headers.items()}, raw)
        log.append(received)
        if self.path.partition("?")[0] != path:
            reply = Reply([b"404 page not found"], 404)
        elif self.server.key and received.headers.get("authorization") != f"Bearer {self.server.key}":
            reply = error(401, f"Incorrect API key provided: {received.headers.get('authorization')}")
        else:
            reply = handler(received.body)
        self.close_connection = True
        try:
            self.send(reply)
        except ConnectionError:
            self.server.hung_up.set()

    def send(self, reply):
        started = False
        for part in reply.parts:
            if part is DROP or self.server.closing.is_set():
                return
            if not isinstance(part, bytes):
                self.pause(float("inf") if part is HANG else part)
            elif part:
                self.pause(self.server.delay)
                if not started:
                    started = self.send_head(reply, streamed=not part.startswith(b"{"))
                self.wfile.write(b"%x\r\n%s\r\n" % (len(part), part))
        with suppress(ConnectionError):  # A client may leave once it has read [DONE].
            if not started:
                self.send_head(reply, streamed=False)
            self.wfile.write(b"0\r\n\r\n")

    def send_head(self, reply, *, streamed):
        self.send_response(reply.status)
        kind = "text/event-stream" if streamed else "application/json"
        usual = {"content-type": kind, "transfer-encoding": "chunked", "connection": "close"}
        for name, value in (usual | reply.headers).items():
            self.send_header(name, value)
        self.end_headers()
        return True

    def pause(self, seconds):
        until = time.monotonic() + seconds
        while (left := until - time.monotonic()) > 0 and not self.server.closing.is_set():
            if select.select([self.connection], [], [], min(left, 0.02))[0]:
                raise ConnectionResetError

    def log_message(self, *_):
        pass
