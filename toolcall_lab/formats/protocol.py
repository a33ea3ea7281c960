"""What each wire format provides."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING, Any

import httpx2

from toolcall_lab.formats import sse
from toolcall_lab.formats.draft import Draft
from toolcall_lab.formats.pieces import once
from toolcall_lab.settings.endpoint import WireName
from toolcall_lab.trace.events import Message, Request, SentCall, ToolSchema

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

Json = dict[str, Any]

# The client's address and key are stand-ins. The real ones stay out of reach of LangChain and its tracing.
NOWHERE, NO_KEY = "http://model.invalid", "unused"
TEXT_PIECES = re.compile(r"\s*\S+(?:\s+\S+)?\s*|\s+")
ARGUMENT_PIECES = re.compile(r".{1,8}", re.DOTALL)
THOUGHT = "The scripted model's reasoning."


@dataclass(frozen=True)
class PlainReply:
    """A reply to be written in any format. `stop` is in Chat Completions' words."""

    text: str = ""
    calls: Sequence[SentCall] = ()
    stop: str = "stop"
    refusal: str = ""
    usage: tuple[int, int] | None = None
    in_pieces: bool = False  # A few words to an event, as a model streams them.
    interleaved: bool = False  # The calls' pieces take turns. Only Chat Completions sends them so.
    blocks: Sequence[Mapping[str, Any]] = ()  # Only Anthropic Messages sends these.
    signature: str = ""  # With one, the reply opens with THOUGHT, signed.

    def pieces(self, text: str, pattern: re.Pattern[str] = TEXT_PIECES) -> list[str]:
        return pattern.findall(text) if self.in_pieces else [text] if text else []


@dataclass(frozen=True)
class Complaint:
    """An error to be written in any format. With no message, it has the provider's own words."""

    status: int
    message: str = ""
    retry_after: int | None = None
    too_long: bool = False


class Format(ABC):
    name: WireName
    path: str  # After the base URL.
    history_field: str
    cap_field: str  # Limits the reply's tokens.
    call_field: str  # What this format calls a call, and the ID on its result.
    result_field: str
    stream_headers = sse.EVENT_STREAM
    keeps_tools = False  # Whether a request that `continues` may leave them out.
    has_call_ids = True  # If not, `messages` makes them up, and a reply's are ignored: clients drop them.
    signs = False  # Whether reasoning comes signed, and must go back.
    marks_refusals = True  # If not, a refusal is an answer like any other.

    @abstractmethod
    def messages_in(self, item: Json) -> Iterable[Message]:
        """One entry of the history."""

    @abstractmethod
    def tools_in(self, tool: Json) -> Iterable[ToolSchema]:
        """One entry of `tools`, without what the provider runs."""

    @abstractmethod
    def error_in(self, payload: Any) -> Any:
        """The error that an event or a whole body reports, if any."""

    @abstractmethod
    def usage_in(self, payload: Json) -> tuple[int, int] | None: ...

    @abstractmethod
    def is_reply(self, payload: Json) -> bool: ...

    @abstractmethod
    def reader(self, draft: Draft) -> Callable[[Json], None]:
        """Takes each event of a stream in turn, or a whole reply."""

    @abstractmethod
    def streamed(self, reply: PlainReply) -> list[bytes]: ...

    @abstractmethod
    def whole(self, reply: PlainReply) -> Json: ...

    @abstractmethod
    def error(self, complaint: Complaint) -> tuple[int, Json]:
        """The status and the body by which the provider's SDK knows this error."""

    def is_at(self, path: str) -> bool:
        return f"/{path}".endswith(f"/{self.path}")

    def model_in(self, path: str, body: Json) -> str:
        """Azure names a deployment in the path, and then ignores the body's model."""
        deployment = re.search("(?:^|/)deployments/([^/]+)/", path)
        return deployment[1] if deployment else str(body.get("model"))

    def streams(self, path: str, body: Json) -> bool:
        return bool(body.get("stream"))

    def writes_arguments_as_text(self, request: Request) -> bool:
        """If not, a call arrives as an object or not at all: never broken, and never half written."""
        return True

    def returns_reasoning(self, body: Json, signature: str) -> bool:
        """Does this request send signed reasoning back as it came, or leave it with the server?"""
        return False

    def key_headers(self, key: str) -> dict[str, str]:
        return {"authorization": f"Bearer {key}"} if key else {}

    def system_prompt_in(self, body: Json) -> str:
        """Where the format keeps it outside the history."""
        return ""

    def continues(self, body: Json) -> str:
        """The ID under which the server keeps the history before this request, if it does."""
        return ""

    def answer_schema_in(self, body: Json) -> Json | None:
        """The schema that the answer itself must fit."""
        return None

    def request(self, body: Json, text: str, *, path: str = "", retry: bool = False) -> Request:
        """The event for `body`, which was sent as `text`."""
        tools = [tool for entry in body.get("tools") or () for tool in self.tools_in(entry)]
        choice, stream = self.choice_in(body), self.streams(path, body)
        return Request(text, self.name, self.messages(body), tuple(tools), choice, stream, retry)

    def messages(self, body: Json) -> tuple[Message, ...]:
        messages = [Message("system", system)] if (system := self.system_prompt_in(body)) else []
        return (*messages, *self.history(body))

    def history(self, body: Json) -> Iterable[Message]:
        read = self.messages_in
        return [message for item in body[self.history_field] for message in once(read, item)]

    def choice_in(self, body: Json) -> str:
        return _choice(body.get("tool_choice"))


class ClientFormat(Format):
    """A format in which the lab's own loops can ask, too."""

    models_path = "models"

    @abstractmethod
    def chat_model(self, model: str, clients: Json, *, stream: bool) -> "BaseChatModel":
        """LangChain's own client. It is imported here, since each takes a second to load."""

    @abstractmethod
    def send_back(self, history: list[Json], carried: Sequence[Any], unwanted: set[str]) -> list[Json]:
        """Put into each assistant turn what its `Draft.carried` held."""

    def adjustments(self, body: Json, complaint: str) -> Json:
        """Options to change, because the server rejected the request for them. None leaves one out."""
        return {"temperature": None} if "temperature" in complaint else {}

    def unwanted_in(self, complaint: str) -> set[str]:
        """Names of carried fields that the server sends, yet refuses back."""
        return set()

    def unstreamed(self, body: Json) -> Json:
        return body | {"stream": False}


def replies_joined(messages: Iterable[Message]) -> Iterator[Message]:
    """For formats in which one reply is several entries of the history."""
    for role, group in groupby(messages, lambda message: message.role):
        if role == "assistant":
            first, *more = parts = list(group)
            text, calls = "".join(p.text for p in parts), tuple(c for p in parts for c in p.calls)
            yield Message(role, text, calls) if more else first
        else:
            yield from group


def http_clients(transport: httpx2.BaseTransport) -> Json:
    """Left to itself, a client builds a second one from the environment's proxies, and fails on SOCKS."""
    unused = httpx2.AsyncClient(transport=httpx2.AsyncBaseTransport(), trust_env=False)
    return {"http_client": httpx2.Client(transport=transport, trust_env=False), "http_async_client": unused}


def text_of(content: Any) -> str:
    """Content is a string, or blocks of which some hold text."""
    if isinstance(content, str | None):
        return content or ""
    return "".join(part if isinstance(part, str) else part.get("text") or "" for part in content)


def _choice(choice: Any) -> str:
    match choice:
        case {"function": {"name": str(name)}} | {"name": str(name)}:
            return name
        case "required" | {"type": "any"}:
            return "required"
    return "none" if choice in ("none", {"type": "none"}) else ""
