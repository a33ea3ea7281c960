"""`plain-questions.json` is model-written and model-labelled. Do not tune the searches to it."""

import json
from pathlib import Path

import pytest

from toolcall_lab.paths import APP_ROOT
from tools.catalog import ALL_TOOLS
from tools.errors import NotFound
from tools.policy_search import read_clauses
from tools.tables import read_table
from tools.travel_index import split_guide


@pytest.fixture
def search(call):
    def lines(tool, query, language="en"):
        try:
            return call(tool, {next(iter(ALL_TOOLS[tool].args)): query}, language=language).splitlines()
        except NotFound:
            return []

    return lines


def test_plain_questions_find_their_passage_as_often_as_the_manual_says(search):
    questions = json.loads(Path(__file__).with_name("plain-questions.json").read_text(encoding="utf-8"))
    first = 0
    for asked in questions:
        lines, wanted = search(asked["tool"], asked["query"], asked["language"]), asked["holds"]
        first += any(wanted in line for line in lines[:1]) if wanted else not lines
    assert first >= 0.85 * len(questions)
    manual = (APP_ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
    assert f"comes first for {first}." in manual


@pytest.mark.parametrize(
    ("tool", "query", "language", "start"),
    [
        ("policy_search", "privacy", "en", "[page 4] 4.1"),
        ("policy_search", "How long do I have to return an item?", "en", "[page 1] 1.1"),
        ("policy_search", "refund", "ko", "[1쪽] 1.3"),
        ("search_travel_info", "hotel in Wando", "en", "Wando, Where to stay"),
        ("search_travel_info", "hotel in Wando", "ko", "완도, 숙소"),
        ("get_product_info", "back pack", "en", "Backpack"),
        ("get_product_info", "펜", "en", "Fountain pen"),
    ],
)
def test_the_right_passage_comes_first(search, tool, query, language, start):
    assert search(tool, query, language)[0].startswith(start)


@pytest.mark.parametrize(
    ("tool", "query"), [("search_company_faq", "jury leave"), ("search_travel_info", "hotel in Sokcho")]
)
def test_a_general_word_alone_is_no_match_and_absence_is_not_claimed(call, tool, query):
    with pytest.raises(NotFound) as nothing:
        call(tool, {"query": query})
    assert str(nothing.value) == f'No entry matches the words "{query}". Other words may.'


@pytest.mark.parametrize("language", ["en", "ko"])
def test_every_entry_has_its_line_of_search_words(language):
    headings = {row["topic"] for row in read_table(f"{language}/faq.csv")}
    headings |= {row["product"] for row in read_table(f"{language}/products.csv")}
    headings |= {text[4:].split(".")[0] for _, _, text in read_clauses(language)}
    headings |= {name for passage in split_guide(language) for name in passage.headings}
    assert headings <= {row[language] for row in read_table("search-words.csv")}
