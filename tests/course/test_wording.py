"""No missing translation, and no Markdown that shows its marks."""

import ast
import re
from string import Formatter

import pytest
from markdown_it import MarkdownIt

from toolcall_lab.paths import APP_ROOT, DATA, LESSONS
from toolcall_lab.text import LANGUAGES, catalog, read_yaml
from tools.catalog import ALL_TOOLS

CATALOGS = sorted((DATA / "text").glob("*.yaml"))
YAML_FILES = [
    *CATALOGS,
    *DATA.glob("*.yaml"),
    *(DATA / "scenarios").glob("*.yaml"),
    *LESSONS.glob("*/*.yaml"),
]
HANGUL = re.compile("[가-힣]")
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def name_of(path):
    return path.relative_to(APP_ROOT).as_posix()


def pairs(value):
    if isinstance(value, dict) and value.keys() & set(LANGUAGES):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from pairs(item)


def raw_marks(text):
    """Streamlit also reads two tildes as strikethrough, two dollars as maths, and `:word` as a directive."""
    found = []
    for inline in (token for token in MARKDOWN.parse(text) if token.type == "inline"):
        words = " ".join(child.content for child in inline.children if child.type == "text")
        found += re.findall(r"\*\*|`|\]\(|~.*~|\$.*\$|^#+ ", words)
    return found


@pytest.mark.parametrize("path", sorted(YAML_FILES), ids=name_of)
def test_every_phrase_is_in_both_languages_and_renders(path):
    for pair in pairs(read_yaml(path)):
        assert set(pair) == set(LANGUAGES), pair
        if isinstance(pair["en"], str):
            assert pair["ko"].strip(), pair
            assert HANGUL.search(pair["ko"]) or len(re.findall(r"\b[a-z]{3,}\b(?![}_(])", pair["ko"])) < 3, (
                pair
            )
            assert raw_marks(pair["en"]) + raw_marks(pair["ko"]) == [], pair


@pytest.mark.parametrize("path", CATALOGS, ids=name_of)
def test_both_languages_take_the_same_values(path):
    for name, pair in read_yaml(path).items():
        english, korean = (
            {field for _, field, _, _ in Formatter().parse(pair[lang]) if field} for lang in LANGUAGES
        )
        assert korean <= english, name


@pytest.mark.parametrize("path", sorted(LESSONS.glob("*/[ek][no].md")), ids=name_of)
def test_lesson_text_renders_and_is_in_its_language(path):
    text = path.read_text(encoding="utf-8")
    assert raw_marks(text) == []
    if path.stem == "ko":
        paragraphs = [
            part for part in text.split("\n\n") if not part.lstrip().startswith((":::", "```", "|"))
        ]
        assert [part for part in paragraphs if len(part.split()) > 5 and not HANGUL.search(part)] == []


def test_the_check_catches_bold_before_a_korean_particle():
    assert raw_marks("**도구(tool)**가 실행됩니다.") == ["**", "**"]


def test_each_translated_guard_message_is_still_in_the_code():
    files = [path for top in ("toolcall_lab", "tools", "lessons") for path in (APP_ROOT / top).rglob("*.py")]
    nodes = (node for path in files for node in ast.walk(ast.parse(path.read_text("utf-8"))))
    written = {node.value for node in nodes if isinstance(node, ast.Constant)}
    assert {pair["en"] for pair in catalog("guards").values()} - written == set()


def test_each_hint_of_a_sample_tool_is_translated():
    hints = {field["description"] for tool in ALL_TOOLS.values() for field in tool.args.values()}
    assert hints <= {pair["en"] for pair in catalog("hints").values()}
