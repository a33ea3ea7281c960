"""A timeline as a chart. pandas and Plotly take a second to load, which only this view should pay."""

from dataclasses import astuple

import pandas as pd
import plotly.graph_objects as go
from streamlit.delta_generator import DeltaGenerator

from toolcall_lab.text import say
from toolcall_lab.ui.panel.time_view import Timeline

ROW_PIXELS = 52
COLOURS = "#5d64e0", "#16997a"  # The model, then your code.


def draw(timeline: Timeline, place: DeltaGenerator) -> DeltaGenerator:
    table = pd.DataFrame(map(astuple, timeline.spans), columns=["label", "actor", "start", "seconds", "note"])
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
        xaxis={"title": say("panel.seconds", timeline.language), "range": [0, end * 1.75]},
        yaxis={"categoryarray": list(table["label"]), "autorange": "reversed", "tickfont": {"size": 14}},
    )
    return place.plotly_chart(
        figure,
        key=f"timeline-{hash(timeline)}",
        config={"staticPlot": True},
        alt=say("panel.view_time", timeline.language),
    )
