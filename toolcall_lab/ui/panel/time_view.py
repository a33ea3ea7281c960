"""Where a run's time and tokens went."""

from dataclasses import dataclass

from toolcall_lab.text import Language, say, shortened
from toolcall_lab.trace.transcript import Transcript


@dataclass(frozen=True)
class Span:
    label: str
    actor: str
    start: float
    seconds: float
    note: str


@dataclass(frozen=True)
class Timeline:
    spans: tuple[Span, ...]
    language: Language


def timeline(run: Transcript, language: Language) -> Timeline:
    spans = []
    for model_call in run.model_calls:
        if response := model_call.response:
            tokens = say("panel.tokens", language, sent=response.input_tokens, written=response.output_tokens)
            label = say("panel.model_call", language, number=model_call.number)
            seconds = response.at - model_call.started_at
            note = tokens if model_call.tokens else say("panel.no_usage", language)
            spans.append(Span(label, say("panel.the_model", language), model_call.started_at, seconds, note))
        results = [call.result for call in model_call.calls if call.result]
        yours = []
        # Where a function was not timed, all that can be seen is the wait for the next request.
        is_timed = all(call.runs and call.runs[0].seconds is not None for call in model_call.calls)
        if run.is_watched and response and results and not is_timed:
            label = say("watch.between", language, number=model_call.number)
            yours.append((label, response.at, results[0].seconds))
        for call in model_call.calls:
            label = f"{call.number} {shortened(call.name, 30)}".replace("<", "&lt;")  # Plotly reads tags.
            yours += [
                (label, each.started_at, each.seconds) for each in call.runs if each.seconds is not None
            ]
            if call.started_at is not None and call.result and not call.runs:
                yours.append((label, call.started_at, call.result.seconds))
        spans += [
            Span(label, say("panel.your_code", language), start, seconds, f"{seconds * 1000:.0f} ms")
            for label, start, seconds in yours
        ]
    return Timeline(tuple(spans), language)
