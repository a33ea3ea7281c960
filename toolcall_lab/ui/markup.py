"""Text for pages. HTML is built with htpy, which escapes every plain string."""

import json
import re
from functools import lru_cache

import htpy as h
from htpy import _render_sync
from markdown_it import MarkdownIt
from markupsafe import Markup

# htpy asks of every list of children whether it fits this protocol, which is slow on Python 3.11.
# Of all that we give it, only Markup does.
vars(_render_sync)["HasHtml"] = Markup

_MARKDOWN = MarkdownIt("commonmark", {"html": False})
# All punctuation but an underscore inside a word, which means nothing and would be read aloud escaped.
MARKS = re.compile(r"[!-/:-@\[-^`{-~]|(?<![^\W_])_|_(?![^\W_])")


def details(summary: h.Node, *children: h.Node, classes: str | None = None) -> h.Renderable:
    return h.details(class_=classes)[h.summary[summary], children]


def rendered(element: h.Renderable) -> h.Renderable:
    """The same, for an element that is drawn again and again."""
    return h.fragment[Markup(element)]


@lru_cache(maxsize=1024)
def prose(markdown: str) -> Markup:
    """One paragraph of the course's own Markdown."""
    return Markup(_MARKDOWN.renderInline(markdown))


def plain(text: str) -> str:
    """For a widget's label or an alert, which Streamlit reads as Markdown."""
    return MARKS.sub(lambda mark: f"\\{mark[0]}", " ".join(text.split()))


def compact_json(value: object, width: int = 64, indent: str = "") -> str:
    """Indented JSON that keeps short values on one line."""
    flat = json.dumps(value, ensure_ascii=False)
    if len(indent) + len(flat) <= width or not isinstance(value, dict | list):
        return flat
    deeper = indent + "  "
    if isinstance(value, list):
        rows = [compact_json(item, width, deeper) for item in value]
    else:
        rows = [
            f"{json.dumps(key, ensure_ascii=False)}: {compact_json(v, width, deeper)}"
            for key, v in value.items()
        ]
    return flat[0] + ",".join(f"\n{deeper}{row}" for row in rows) + f"\n{indent}{flat[-1]}"
