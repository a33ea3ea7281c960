"""The rows of this lesson's tables, counted from real requests."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from toolcall_lab.course.scenarios import load_scenario
from toolcall_lab.runs.run import Run
from toolcall_lab.sources.scripted import CHARACTERS_PER_TOKEN

SHORTEST_CACHED = (
    1024  # Tokens. OpenAI's minimum; Anthropic's varies by model.
)
QUESTIONS = 10_000

Row = tuple[object, ...]


@dataclass
class Sent:
    parts: list[
        object
    ]  # As a cache reads them: the tools, then each message.
    tools: int
    tokens_in: int
    tokens_out: int


def requests_of(run: Run) -> list[Sent]:
    found = []
    for call in run.wait().model_calls:
        assert call.response
        body = json.loads(call.request.body)
        parts = [body["tools"], *body["messages"]]
        usage = (
            call.response.input_tokens or 0,
            call.response.output_tokens or 0,
        )
        found.append(Sent(parts, len(body["tools"]), *usage))
    return found


def tokens(*parts: object) -> int:
    """The scripted server's own estimate."""
    written = (json.dumps(part, ensure_ascii=False) for part in parts)
    return len("".join(written).encode()) // CHARACTERS_PER_TOKEN


def reused(parts: list[object], seen: list[list[object]]) -> int:
    """Tokens of the longest start that an earlier request shares."""
    longest = 0
    for earlier in seen:
        pairs = zip(parts, earlier, strict=False)
        same = takewhile(lambda pair: pair[0] == pair[1], pairs)
        longest = max(longest, tokens(*(part for part, _ in same)))
    return longest if longest >= SHORTEST_CACHED else 0


def title(run: Run) -> str:
    language = run.spec.language
    return load_scenario(run.spec.scenario, language).title


def sizes(run: Run) -> Iterator[Row]:
    for number, sent in enumerate(requests_of(run), start=1):
        tools, _, question, *_ = sent.parts
        yield (
            number,
            sent.tools,
            tokens(tools),
            tokens(question),
            sent.tokens_in,
        )


def last_request(run: Run) -> Iterator[Row]:
    *earlier, last = requests_of(run)
    cached = reused(last.parts, [each.parts for each in earlier])
    yield title(run), last.tokens_in, cached, last.tokens_in - cached


def bill(
    run: Run, price: float, cached: float, output: float
) -> Iterator[Row]:
    requests = requests_of(run)
    # Earlier customers sent the same tools and system prompts.
    seen, hits = [sent.parts[:2] for sent in requests], 0
    for sent in requests:
        hits += reused(sent.parts, seen)
        seen.append(sent.parts)
    read = sum(sent.tokens_in for sent in requests)
    written = sum(sent.tokens_out for sent in requests) * output
    cold = read * price + written
    warm = (read - hits) * price + hits * cached + written
    costs = (cost * QUESTIONS / 1e6 for cost in (cold, warm))
    yield title(run), len(requests), read, *costs
