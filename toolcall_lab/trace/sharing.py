"""An agent sends its whole history with every request. What two requests have in common is kept once."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import fields, replace
from itertools import chain, groupby, pairwise, repeat
from typing import Any, Generic, TypeVar

from toolcall_lab.trace.events import Message, Request

BLOCK = 64
MAX_ITEMS = 100_000_000  # In one run: pieces and messages, counted again in each request.
MOVED = 20  # An item that changes its place counts so many times, since its block cannot be shared.

Item = TypeVar("Item", bound=Hashable)


class Blocks(Generic[Item]):
    """A long sequence. Where it agrees with `like`, even the references to its items are shared."""

    __slots__ = ("_blocks",)

    def __init__(self, items: Sequence[Item] = (), like: "Blocks[Item] | None" = None) -> None:
        fresh = (tuple(items[at : at + BLOCK]) for at in range(0, len(items), BLOCK))
        pairs = zip(fresh, chain(like._blocks if like else (), repeat(())), strict=False)
        self._blocks: tuple[tuple[Item, ...], ...] = tuple(old if old == new else new for new, old in pairs)

    def items(self) -> tuple[Item, ...]:
        return tuple(chain.from_iterable(self._blocks))


class SharedRequest(Request):
    """A request whose `body` and `messages` are put together only when somebody asks for them."""

    __slots__ = ("pieces", "said")
    pieces: Blocks[str]
    said: Blocks[Message]

    @classmethod
    def of(
        cls, request: Request, pieces: Sequence[str], said: Sequence[Message], like: "SharedRequest | None"
    ) -> "SharedRequest":
        rest = {each.name: getattr(request, each.name) for each in fields(cls) if each.name not in SHARED}
        if like and like.tools == request.tools:
            rest["tools"] = like.tools
        rest["body"] = Blocks(pieces, like.pieces if like else None)
        rest["messages"] = Blocks(said, like.said if like else None)
        return cls(**rest)

    def changed(self, **changes: Any) -> "SharedRequest":
        """As `replace`, which would put the body together."""
        shared: dict[str, Any] = {"body": self.pieces, "messages": self.said}
        return replace(self, **shared, **changes)

    @property
    def body(self) -> str:
        return "".join(self.pieces.items())

    @body.setter
    def body(self, given: str | Blocks[str]) -> None:
        object.__setattr__(self, "pieces", given if isinstance(given, Blocks) else Blocks([given]))

    @property
    def messages(self) -> tuple[Message, ...]:
        return self.said.items()

    @messages.setter
    def messages(self, given: Sequence[Message] | Blocks[Message]) -> None:
        object.__setattr__(self, "said", given if isinstance(given, Blocks) else Blocks(given))

    def __eq__(self, other: object) -> bool:
        names = (each.name for each in fields(self))
        return isinstance(other, Request) and all(getattr(self, n) == getattr(other, n) for n in names)

    __hash__ = Request.__hash__


SHARED = "body", "messages"
NOTHING_SENT = SharedRequest("", "chat", ())  # What a conversation's first request follows.


def pieces_of(request: Request) -> tuple[str, ...]:
    return request.pieces.items() if isinstance(request, SharedRequest) else (request.body,)


def steps(before: tuple[Item, ...], now: tuple[Item, ...]) -> list[range | Item]:
    """How to make `now`: ranges of `before`, of which no two overlap, and new items."""
    unmoved = [range(0), *_unmoved(before, now)]
    gaps = [(one.stop, other.start) for one, other in pairwise(unmoved)] + [(unmoved[-1].stop, None)]
    places: dict[Item, list[int]] = defaultdict(list)
    for start, stop in reversed(gaps):
        for at in reversed(range(len(before))[start:stop]):
            places[before[at]].append(at)
    made: list[range | Item] = []
    for kept, (start, stop) in zip(unmoved, gaps, strict=True):
        made.append(kept)
        for item in now[start:stop]:
            if not (free := places.get(item)):
                made.append(item)
            elif isinstance(last := made[-1], range) and last.stop == free[-1]:
                made[-1] = range(last.start, free.pop() + 1)
            else:
                made.append(range(free[-1], free.pop() + 1))
    return [step for step in made if not isinstance(step, range) or step]


def items_counted(made: Iterable[object]) -> int:
    """Towards MAX_ITEMS."""
    at = count = 0
    for step in made:
        size, is_moved = (len(step), step.start != at) if isinstance(step, range) else (1, False)
        at, count = at + size, count + size * (MOVED if is_moved else 1)
    return count


def followed(before: tuple[Item, ...], made: Iterable[range | Item]) -> list[Item]:
    items: list[Item] = []
    for step in made:
        items += before[step.start : step.stop] if isinstance(step, range) else [step]
    return items


def news(before: tuple[Item, ...], now: tuple[Item, ...]) -> Iterator[Item]:
    return (step for step in steps(before, now) if not isinstance(step, range))


def _unmoved(before: tuple[Item, ...], now: tuple[Item, ...]) -> Iterator[range]:
    """The blocks that agree. Slices are compared in C, and by identity first."""
    most = min(len(before), len(now))
    blocks = (slice(at, min(at + BLOCK, most)) for at in range(0, most, BLOCK))
    for agree, run in groupby(blocks, lambda block: before[block] == now[block]):
        if agree and (same := list(run)):
            yield range(same[0].start, same[-1].stop)
