"""Taking secrets out of events as they enter a log. What a model or a tool receives does not pass here."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from toolcall_lab.settings.secrets import MASK, Secrets, rewritten
from toolcall_lab.trace import events as ev
from toolcall_lab.trace.sharing import NOTHING_SENT, Item, SharedRequest, followed, steps

ALWAYS_LOOK_UP_TO = 64  # Past so many held fragments, look again only when their number has doubled.
JSON_FIELD = re.compile(r'"\w*index": ?(?P<index>\d+)|"(?P<name>\w+)": ?"(?P<text>(?:[^"\\\n]++|\\.)*+)"')
INDEX = re.compile(r'index": ?(\d+)')

Delta = ev.TextDelta | ev.CallDelta
Edit = tuple[int, int, str]


class Masking:
    def __init__(self, secrets: Secrets) -> None:
        self.secrets = secrets
        self._keys = Secrets()
        self._held: dict[int | None, list[Delta]] = {}  # By the call's position. None is the reply's text.
        self._latest = secrets, NOTHING_SENT, NOTHING_SENT  # A request as it was sent, and as it was masked.

    def add_key(self, key: str) -> None:
        """One that is sent to the model's server."""
        self.secrets |= Secrets([key])
        self._keys = Secrets([key], however_short=True)

    def masked(self, event: ev.Event) -> list[ev.Event]:
        """A fragment that may hold part of a secret comes out later, with those that settle it."""
        if isinstance(event, Delta):
            return self._streamed(event) if self.secrets else [event]
        released: list[ev.Event] = []
        if isinstance(event, ev.Response | ev.Reply | ev.Request | ev.Ended):
            released = [delta for held in self._held.values() for delta in self._released(held)]
            self._held.clear()
        if isinstance(event, SharedRequest):
            return [*released, self._where_new(event)]
        return [*released, self._whole(event) if self.secrets else event]

    def _whole(self, event: ev.Event) -> ev.Event:
        match event:
            case ev.Request() if not self.secrets.find(event.body):  # The rest is read from the body.
                return event
            case ev.Response():
                raw = self._servers_words(event.raw, event.status in (401, 403))
                return replace(self.secrets.hide_in(replace(event, raw="")), raw=raw)
            case ev.Ended():
                refused = event.cause in ("wrong_key", "forbidden")
                return replace(event, detail=self._servers_words(event.detail, refused))
        return self.secrets.hide_in(event)

    def _where_new(self, request: SharedRequest) -> SharedRequest:
        secrets, sent, masked = self._latest
        if secrets is not self.secrets:  # One that has just become known may be anywhere.
            secrets, sent, masked = self.secrets, NOTHING_SENT, NOTHING_SENT

        def hidden(before: tuple[Item, ...], now: tuple[Item, ...], shown: tuple[Item, ...]) -> list[Item]:
            made = steps(before, now)
            return followed(
                shown, (step if isinstance(step, range) else secrets.hide_in(step) for step in made)
            )

        pieces = hidden(sent.pieces.items(), request.pieces.items(), masked.pieces.items())
        said = hidden(sent.messages, request.messages, masked.messages)
        tools = masked.tools if request.tools == sent.tools else secrets.hide_in(request.tools)
        rest = request.changed(tools=tools, tool_choice=secrets.hide(request.tool_choice))
        self._latest = secrets, request, SharedRequest.of(rest, pieces, said, masked)
        return self._latest[2]

    def _streamed(self, delta: Delta) -> list[ev.Event]:
        position = delta.position if isinstance(delta, ev.CallDelta) else None
        is_first = position not in self._held
        held = self._held.setdefault(position, [])
        held.append(delta)
        should_look = len(held) <= ALWAYS_LOOK_UP_TO or len(held).bit_count() == 1
        if should_look and not self.secrets.may_be_under_way("".join(map(_text, held))):
            self._held[position] = []
            return self._released(held)
        if is_first and isinstance(delta, ev.CallDelta):  # Calls must begin in their order.
            return [self.secrets.hide_in(replace(delta, fragment=""))]
        return []

    def _released(self, held: Sequence[Delta]) -> list[ev.Event]:
        texts = list(map(_text, held))
        edits: dict[int, list[Edit]] = defaultdict(list)
        for number, edit in _edits_across(texts, self.secrets):
            edits[number].append(edit)
        released: list[ev.Event] = []
        for number, delta in enumerate(held):
            text = rewritten(texts[number], edits[number])
            if isinstance(delta, ev.CallDelta):
                call_id, name = self.secrets.hide_in((delta.id, delta.name))
                released.append(ev.CallDelta(delta.position, call_id, name, text))
            elif text:
                released.append(ev.TextDelta(text))
        return released

    def _servers_words(self, raw: str, refuses_the_key: bool) -> str:
        """A stream spreads a text over its events. Only the strings that hold part of a secret change."""
        edits = [(*span, MASK) for span in self.secrets.find(raw)]
        if refuses_the_key:  # There, even a short key is a key.
            edits += [(*span, MASK) for span in self._keys.find(raw)]
        for fields in _streams_in(raw):
            for number, (start, end, mask) in _edits_across([each["text"] for each in fields], self.secrets):
                at = fields[number].start("text")
                edits.append((at + start, at + end, mask))
        return rewritten(raw, edits)


def _text(delta: Delta) -> str:
    return delta.fragment if isinstance(delta, ev.CallDelta) else delta.text


def _edits_across(pieces: Sequence[str], secrets: Secrets) -> Iterator[tuple[int, Edit]]:
    """By the piece's number. The mask goes where a secret begins, and later pieces lose their part."""
    spans = secrets.find("".join(pieces))
    starts = list(accumulate(map(len, pieces), initial=0)) if spans else []
    for start, end in spans:
        first = number = bisect_right(starts, start) - 1
        while (at := starts[number]) < end:
            yield number, (max(start - at, 0), min(end, starts[number + 1]) - at, MASK * (number == first))
            number += 1


def _streams_in(raw: str) -> list[list[re.Match[str]]]:
    """The strings of each field's name. Parallel calls take turns, so also those under each index."""
    streams: dict[object, list[re.Match[str]]] = defaultdict(list)
    for line in re.finditer(r".+", raw):
        of_the_line, latest = tuple(INDEX.findall(line[0])), ""
        for field in JSON_FIELD.finditer(raw, *line.span()):
            if field["index"]:
                latest = field["index"]
            elif field["text"]:
                for place in (None, latest, of_the_line):
                    streams[field["name"], place].append(field)
    return list({tuple(fields): fields for fields in streams.values() if len(fields) > 1}.values())
