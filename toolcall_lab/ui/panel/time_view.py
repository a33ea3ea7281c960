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
        if run.is_watched and response and results:  # All that can be seen is the wait for the next request.
            label, seconds = say("watch.between", language, number=model_call.number), results[0].seconds
            spans.append(
                Span(
                    label, say("panel.your_code", language), response.at, seconds, f"{seconds * 1000:.0f} ms"
                )
            )
        for call in model_call.calls:
            if call.started_at is not None and call.result:
                name = shortened(call.name, 30).replace("<", "&lt;")  # Plotly reads tags in labels.
                label = f"{call.number} {name}"
                seconds = call.result.seconds
                spans.append(
                    Span(
                        label,
                        say("panel.your_code", language),
                        call.started_at,
                        seconds,
                        f"{seconds * 1000:.0f} ms",
                    )
                )
    return Timeline(tuple(spans), language)
