"""Agents that keep their histories in different ways, in every format. Each knows what it really did."""

import json
from dataclasses import dataclass, field
from random import Random

from toolcall_lab.formats.protocol import PlainReply
from toolcall_lab.formats.registry import FORMATS
from toolcall_lab.trace.events import SentCall

PATHS = {name: form.path for name, form in FORMATS.items()} | {"gemini": "models/m:generateContent"}
SCHEMA = {"name": "look", "description": "Look.", "parameters": {"type": "object"}}
TOOLS = {
    "chat": {"type": "function", "function": SCHEMA},
    "ollama": {"type": "function", "function": SCHEMA},
    "responses": {"type": "function", **SCHEMA},
    "anthropic": {"name": "look", "input_schema": SCHEMA["parameters"]},
    "gemini": {"functionDeclarations": [SCHEMA]},
}


def entry(format, kind, text, call=None):
    """`kind` is question, answer, call or result."""
    if kind in ("question", "answer"):
        if format == "gemini":
            return {"role": "user" if kind == "question" else "model", "parts": [{"text": text}]}
        return {"role": "user" if kind == "question" else "assistant", "content": text}
    given = json.loads(call.written)
    match format, kind:
        case "chat", "call":
            asked = {"id": call.id, "function": {"name": call.name, "arguments": call.written}}
            return {"role": "assistant", "content": None, "tool_calls": [asked]}
        case "chat", "result":
            return {"role": "tool", "tool_call_id": call.id, "content": text}
        case "responses", "call":
            return {"type": "function_call", "call_id": call.id, "name": call.name, "arguments": call.written}
        case "responses", "result":
            return {"type": "function_call_output", "call_id": call.id, "output": text}
        case "anthropic", "call":
            block = {"type": "tool_use", "id": call.id, "name": call.name, "input": given}
            return {"role": "assistant", "content": [block]}
        case "anthropic", "result":
            block = {"type": "tool_result", "tool_use_id": call.id, "content": text}
            return {"role": "user", "content": [block]}
        case "gemini", "call":
            return {"role": "model", "parts": [{"functionCall": {"name": call.name, "args": given}}]}
        case "gemini", "result":
            part = {"functionResponse": {"name": call.name, "response": {"result": text}}}
            return {"role": "user", "parts": [part]}
        case "ollama", "call":
            return {
                "role": "assistant",
                "tool_calls": [{"function": {"name": call.name, "arguments": given}}],
            }
    return {"role": "tool", "tool_name": call.name, "content": text}


def only_questions_and_answers(history):
    last = max(at for at, (kind, *_) in enumerate(history) if kind == "question")
    return [each for each in history[:last] if each[0] in ("question", "answer")] + history[last:]


def window(history, size=6):
    kept = history[-size:]
    return kept[1:] if kept[0][0] == "result" else kept


def old_results_blanked(history):
    older = [("result", "[gone]", each[2]) if each[0] == "result" else each for each in history[:-4]]
    return older + history[-4:]


MEMORIES = {
    "growing": lambda history: history,
    "sliding": window,
    "pinned": lambda history: history[:1] + (history[1:] and window(history[1:])),
    "answers": only_questions_and_answers,
    "edited": old_results_blanked,
    "no_reply": lambda history: [each for each in history if each[0] != "call"],
    "forgetful": lambda history: [each for each in history if each[0] in ("question", "answer")],
}


@dataclass
class Agent:
    name: str
    format: str
    memory: str
    chance: Random
    questions: int = 3
    calls: tuple[int, int] = (0, 3)  # For each question.
    failure_rate: float = 0.0
    filler: str = ""
    spelling: dict = field(default_factory=dict)  # Options of `json.dumps`.
    sent: list = field(default_factory=list)
    results: list = field(default_factory=list)

    def exchanges(self):
        """Each is a request's body, and the status and body of the reply that it is to get."""
        history = []
        for number in range(self.questions):
            history.append(("question", f"Question {number}?"))  # Every agent asks the same.
            for _ in range(self.chance.randint(*self.calls)):
                call = SentCall("call_0", "look", json.dumps({"at": f"{self.name} {len(self.sent)}"}))
                yield from self._asks(history, PlainReply("", [call], "tool_calls"))
                self.results.append(f"Result {len(self.sent)} of {self.name}. {self.filler}")
                history += [("call", "", call), ("result", self.results[-1], call)]
            answer = f"Answer {number} for {self.name}."
            yield from self._asks(history, PlainReply(answer))
            history.append(("answer", answer))

    def _asks(self, history, reply):
        form = FORMATS[self.format]
        kept = [entry(self.format, *each) for each in MEMORIES[self.memory](history)]
        body = {"model": "m", form.history_field: kept, "tools": [TOOLS[self.format]], "user": self.name}
        body = json.dumps(body | {"stream": False}, **self.spelling).encode()
        # Nothing in two first requests that are the same can say whose retry is whose.
        while len(history) > 1 and self.chance.random() < self.failure_rate:
            self.sent.append(body)
            yield body, 429, b'{"error": {"message": "Slow down."}}'
        self.sent.append(body)
        yield body, 200, json.dumps(form.whole(reply)).encode()


def play(conversations, agents, chance, key=""):
    """The agents take turns in a random order."""
    going = [(agent, agent.exchanges()) for agent in agents]
    while going:
        agent, exchanges = turn = chance.choice(going)
        if not (exchange := next(exchanges, None)):
            going = [each for each in going if each is not turn]
            continue
        body, status, reply = exchange
        conversations.observe(PATHS[agent.format], body, key, lambda s=status, r=reply: (s, [r])).join()
    conversations.close()
