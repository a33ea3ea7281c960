"""Which conversation a request belongs to. Each rule says one way in which it can follow a turn."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cached_property

from toolcall_lab.formats.arguments import parse_arguments
from toolcall_lab.formats.pieces import Piece
from toolcall_lab.trace.events import Message, SentCall
from toolcall_lab.trace.sharing import SharedRequest
from toolcall_lab.trace.transcript import CallRecord, ModelCall

History = tuple[Message, ...]
SHORT_ID = 8  # Some servers count their IDs from 0 in every reply.


@dataclass(frozen=True)
class Asked:
    """A request, as it is matched to a conversation."""

    request: SharedRequest
    model: str
    continues: str  # The ID under which the server keeps what came before, if it does.
    pieces: list[Piece] = field(repr=False)  # Held, so that the next request need not parse them.

    @cached_property
    def system(self) -> str:
        return "\n\n".join([message.text for message in self.request.messages if message.role == "system"])

    @cached_property
    def history(self) -> History:
        """Without system messages, which agents often change as they go."""
        return tuple([message for message in self.request.messages if message.role != "system"])

    @cached_property
    def reply_at(self) -> int:
        """Where the model last speaks in the history, or -1."""
        places = reversed(range(len(self.history)))
        return next((at for at in places if self.history[at].role == "assistant"), -1)

    def extends(self, earlier: "Asked") -> bool:
        before = earlier.history
        return 0 < len(before) < len(self.history) and self.history[: len(before)] == before


@dataclass(frozen=True)
class Turn:
    """A conversation's latest exchange as it was, unmasked."""

    asked: Asked
    reply: ModelCall
    reply_id: str
    is_opening: bool  # The conversation has sent no other history.

    @property
    def is_usable(self) -> bool:
        """If not, the agent may well ask again."""
        reply, offered = self.reply, {tool.name for tool in self.reply.run.tools}
        is_whole = reply.complete and reply.response and not reply.response.cut_off
        says_something = reply.calls or reply.text.strip()
        return bool(is_whole and says_something) and all(
            call.arguments is not None and call.name in offered for call in reply.calls
        )

    def echo_in(self, asked: Asked) -> int | None:
        """Where the request repeats this reply, as the model's last words or among them."""
        at, found = asked.reply_at, None
        while at >= 0 and asked.history[at].role == "assistant":
            at, found = at - 1, at if _repeats(asked.history[at], self.reply) else found
        return found

    def is_sent_again(self, asked: Asked) -> bool:
        return (asked.history, asked.continues) == (self.asked.history, self.asked.continues)


def names_the_reply(turn: Turn, asked: Asked) -> bool:
    """The server keeps the history. A stored conversation has one ID throughout."""
    is_stored = asked.continues.startswith("conv") and asked.continues == turn.asked.continues
    return is_stored or bool(asked.continues and asked.continues == turn.reply_id)


def appends_the_reply(turn: Turn, asked: Asked) -> bool:
    """The usual loop: all that was sent, then the reply, then what is new."""
    at = len(turn.asked.history)
    return asked.extends(turn.asked) and _repeats(asked.history[at], turn.reply)


def keeps_the_latest(turn: Turn, asked: Asked) -> bool:
    """A sliding window: the end of what was sent, perhaps after its first message, then the reply."""
    if not (at := turn.echo_in(asked)):
        return False
    before, kept = gist(turn.asked.history), gist(asked.history[:at])
    return kept == before[-at:] or (at > 1 and kept == before[:1] + before[1 - at :])


def leaves_some_out(turn: Turn, asked: Asked) -> bool:
    """Only messages that were sent before, in their order, such as the questions and answers alone."""
    if not (at := turn.echo_in(asked)):
        return False
    before = iter(gist(turn.asked.history))
    return all(message in before for message in gist(asked.history[:at])) and follows_the_reply(turn, asked)


def retries(turn: Turn, asked: Asked) -> bool:
    return turn.is_sent_again(asked) and asked.system == turn.asked.system and not turn.is_usable


def follows_the_reply(turn: Turn, asked: Asked) -> bool:
    """The past is edited or summarised. An answer, unlike a call, must still come after its own question."""
    if (at := turn.echo_in(asked)) is None:
        return False
    before = turn.asked.history
    question = next((message for message in reversed(before) if message.role == "user"), None)
    return bool(turn.reply.calls) or (at > 0 and asked.history[at - 1] in (*before[-1:], question))


def adds_to_the_history(turn: Turn, asked: Asked) -> bool:
    """All that was sent, and more, but the reply is changed or missing."""
    return asked.extends(turn.asked)


def answers_a_call(turn: Turn, asked: Asked) -> bool:
    return any(call.id and call.id == m.call_id for call in turn.reply.calls for m in asked.history[-1:])


def retries_with_less(turn: Turn, asked: Asked) -> bool:
    """As after a history that was too long."""
    is_shorter = len(asked.history) < len(turn.asked.history)
    return (
        not turn.reply.complete and is_shorter and gist(asked.history[-1:]) == gist(turn.asked.history[-1:])
    )


def quotes_the_answer(turn: Turn, asked: Asked) -> bool:
    """The answer is the only message of the model's, after a summary or after nothing."""
    if (at := turn.echo_in(asked)) is None or any(m.role == "assistant" for m in asked.history[:at]):
        return False
    is_whole = asked.history[at].text.strip() == turn.reply.text.strip()
    return is_whole and asked.system == turn.asked.system and not (at and turn.is_opening)


def forgets_the_turn(turn: Turn, asked: Asked) -> bool:
    """The same request again, though the model asked for a tool."""
    before = turn.asked
    is_alike = (asked.system, asked.model, asked.request.tools) == (
        before.system,
        before.model,
        before.request.tools,
    )
    return bool(turn.reply.calls) and turn.is_usable and is_alike and turn.is_sent_again(asked)


def takes_back_the_question(turn: Turn, asked: Asked) -> bool:
    """A chat asks its last question again, or another in its place."""
    before = turn.asked.history
    is_a_question = len(before) > 1 and before[-1].role == "user" and not turn.reply.calls
    return is_a_question and not turn.is_opening and asked.history[:-1] == before[:-1]


Rule = Callable[[Turn, Asked], bool]
SURE_RULES: tuple[Rule, ...] = names_the_reply, appends_the_reply
# The strongest evidence comes first.
RULES: tuple[Rule, ...] = (
    *SURE_RULES,
    keeps_the_latest,
    leaves_some_out,
    retries,
    follows_the_reply,
    adds_to_the_history,
    forgets_the_turn,
    answers_a_call,
    retries_with_less,
    quotes_the_answer,
    takes_back_the_question,
)
# A request that names what came before says nothing by its history.
RULES_BY_ID: tuple[Rule, ...] = names_the_reply, retries, forgets_the_turn, answers_a_call


def agree(sent: SentCall, call: CallRecord) -> bool:
    return call.arguments is None or (parse_arguments(sent.written) or {}) == call.arguments


def _repeats(message: Message, reply: ModelCall) -> bool:
    if message.role != "assistant":
        return False
    if not reply.calls:
        return not message.calls and bool(message.text.strip()) and message.text.strip() in reply.text
    return any(
        (not call.id or sent.id == call.id)
        and sent.name == call.name
        and (len(call.id) > SHORT_ID or agree(sent, call))
        for sent in message.calls
        for call in reply.calls
    )


def gist(history: History) -> list[Hashable]:
    """Without IDs: where a format has none, they are made up from places, which move with a window."""
    return [(m.role, m.text, *[(call.name, call.written) for call in m.calls]) for m in history]
