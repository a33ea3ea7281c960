"""Building HTML in which text stays text."""

import json
import re
from functools import lru_cache
from html import escape

from markdown_it import MarkdownIt

_MARKDOWN = MarkdownIt("commonmark", {"html": False})
# All punctuation but an underscore inside a word, which means nothing and would be read aloud escaped.
MARKS = re.compile(r"[!-/:-@\[-^`{-~]|(?<![^\W_])_|_(?![^\W_])")


class Html(str):
    """Markup that is already safe. Every other string is escaped on its way in."""

    __slots__ = ()


def join(*parts: object) -> Html:
    return Html(
        "".join(part if isinstance(part, Html) else escape(str(part)) for part in parts if part is not None)
    )


def tag(name: str, classes: str, *children: object, **attributes: object) -> Html:
    """`tag("div", "card", text)`. Children that are None are left out."""
    given = {"class": classes, **{key.replace("_", "-"): value for key, value in attributes.items()}}
    written = "".join(f' {key}="{escape(str(value))}"' for key, value in given.items() if value != "")
    return Html(f"<{name}{written}>{join(*children)}</{name}>")


def details(summary: object, *children: object, classes: str = "") -> Html:
    return tag("details", classes, tag("summary", "", summary), *children)


@lru_cache(maxsize=1024)
def prose(markdown: str) -> Html:
    """One paragraph of the course's own Markdown."""
    return Html(_MARKDOWN.renderInline(markdown))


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
