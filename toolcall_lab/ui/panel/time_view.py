"""Where a run's time and tokens went."""

from dataclasses import astuple, dataclass

from streamlit.delta_generator import DeltaGenerator

from toolcall_lab.text import Language, say
from toolcall_lab.trace.transcript import Transcript

ROW_PIXELS = 52
COLOURS = "#5d64e0", "#16997a"  # The model, then your code.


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

    def draw(self, place: DeltaGenerator) -> DeltaGenerator:
        import pandas as pd  # Both take a second to load, which only this view should pay.
        import plotly.graph_objects as go

        table = pd.DataFrame(map(astuple, self.spans), columns=["label", "actor", "start", "seconds", "note"])
        table["start"] -= table["start"].min()
        end = max((table["start"] + table["seconds"]).max(), 0.001)
        figure = go.Figure()
        for colour, (actor, rows) in zip(COLOURS, table.groupby("actor", sort=False), strict=False):
            figure.add_bar(
                name=actor,
                marker_color=colour,
                orientation="h",
                y=rows["label"],
                base=rows["start"],
                x=rows["seconds"].clip(lower=end / 150),  # A millisecond must still be visible.
                text=rows["note"],
                textposition="outside",
                cliponaxis=False,
                hoverinfo="skip",
                width=0.6,
            )
        figure.update_layout(
            barmode="overlay",
            height=110 + ROW_PIXELS * len(table),
            margin={"l": 10, "r": 10, "t": 30, "b": 10},
            font={"size": 15},
            legend={"orientation": "h", "y": 1, "yanchor": "bottom", "font": {"size": 15}},
            xaxis={"title": say("panel.seconds", self.language), "range": [0, end * 1.75]},
            yaxis={"categoryarray": list(table["label"]), "autorange": "reversed", "tickfont": {"size": 14}},
        )
        return place.plotly_chart(
            figure,
            key=f"timeline-{hash(self)}",
            config={"staticPlot": True},
            alt=say("panel.view_time", self.language),
        )


def timeline(run: Transcript, language: Language) -> Timeline:
    spans = []
    for model_call in run.model_calls:
        if response := model_call.response:
            tokens = say("panel.tokens", language, sent=response.input_tokens, written=response.output_tokens)
            label = say("panel.model_call", language, number=model_call.number)
            seconds = response.at - model_call.started_at
            note = tokens if model_call.tokens else say("panel.no_usage", language)
            spans.append(Span(label, say("panel.the_model", language), model_call.started_at, seconds, note))
        for call in model_call.calls:
            if call.started_at is not None and call.result:
                label = f"{call.number} {call.name[:30].replace('<', '&lt;')}"  # Plotly reads tags in labels.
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
