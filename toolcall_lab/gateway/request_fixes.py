"""What a conversation has learnt that its server wants."""

from collections import Counter
from dataclasses import dataclass, field

from toolcall_lab.formats.protocol import ClientFormat, Json
from toolcall_lab.trace.events import Message, Reply

ReplyKey = tuple[str, ...]


@dataclass
class RequestFixes:
    options: Json = field(default_factory=dict)  # None leaves the option out.
    unwanted: set[str] = field(default_factory=set)  # Fields that the server sends, yet refuses back.
    # Reasoning, signatures and the provider's own calls, which go back as they came.
    carried: dict[ReplyKey, list[object]] = field(default_factory=dict)

    def remember(self, reply: Reply, carried: object) -> None:
        self.carried.setdefault(_key(reply), []).append(carried)

    def apply(self, body: Json, form: ClientFormat) -> Json:
        if any(map(any, self.carried.values())):
            turns = self._for_turns(
                [message for message in form.messages(body) if message.role == "assistant"]
            )
            body = body | {form.history_field: form.send_back(body[form.history_field], turns, self.unwanted)}
        return {name: value for name, value in (body | self.options).items() if value is not None}

    def adapt(self, asked: Json, complaint: str, form: ClientFormat) -> bool:
        """Learn from a rejection. True only if the request would now differ, so that retries end."""
        sent = self.apply(asked, form)
        changes = {
            name: value
            for name, value in form.adjustments(sent, complaint).items()
            if name not in self.options
        }
        for attempt in (
            RequestFixes(self.options | changes, self.unwanted, self.carried),
            RequestFixes(self.options, self.unwanted | form.unwanted_in(complaint), self.carried),
        ):
            if attempt.apply(asked, form) != sent:
                self.options, self.unwanted = attempt.options, attempt.unwanted
                return True
        return False

    def _for_turns(self, turns: list[Message]) -> list[object]:
        """Counted from the end, since a loop may trim the history and two replies may say the same."""
        seen: Counter[ReplyKey] = Counter()
        found = []
        for key in map(_key, reversed(turns)):
            seen[key] += 1
            known = self.carried.get(key, [])
            found.append(known[-seen[key]] if seen[key] <= len(known) else None)
        return found[::-1]


def _key(turn: Reply | Message) -> ReplyKey:
    return tuple(call.id for call in turn.calls) or ("", turn.text.strip())
