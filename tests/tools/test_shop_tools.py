import unicodedata

import pytest
import yaml
from pydantic import ValidationError

from tools.context import DATA_DIR
from tools.errors import Denied, NotFound
from tools.policy_search import read_clauses


@pytest.mark.parametrize("typed", ["ORD-1002", " ord-1002 ", "Ord 1002", "ORD - 1002"])
def test_an_order_is_found_whatever_the_case_and_spaces(typed, call):
    result = call("lookup_order_status", {"order_id": typed})
    assert result == "ORD-1002: in transit (2 x Desk lamp, ordered on 2026-03-05)."


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("lookup_order_status", {"order_id": "ORD-9999"}),
        ("lookup_order_status", {"order_id": "ORD-100"}),
        ("search_company_faq", {"query": "What is the company policy on dragons?"}),
        ("search_company_faq", {"query": "휴지는 어디에 있나요"}),
        ("search_company_faq", {"query": "차"}),
        ("search_company_faq", {"query": " "}),
        ("get_product_info", {"product_name": "toaster"}),
        ("policy_search", {"query": "dragons"}),
        ("policy_search", {"query": "공룡을 키울 수 있습니까"}),
        ("read_project_note", {"filename": "budget.md"}),
    ],
)
def test_nothing_found_is_said(name, arguments, call):
    with pytest.raises(NotFound):
        call(name, arguments)


@pytest.mark.parametrize(("days", "due"), [(0, "2026-03-09"), (30, "2026-04-08"), (365, "2027-03-09")])
def test_due_dates(days, due, call):
    assert call("calculate_due_date", {"days_after": days}).endswith(f"is {due}.")


@pytest.mark.parametrize("days", [-1, 366, 1.5, "seven"])
def test_days_outside_the_schema_are_refused(days, call):
    with pytest.raises(ValidationError):
        call("calculate_due_date", {"days_after": days})


@pytest.mark.parametrize(
    ("query", "topic"),
    [
        ("연차는 며칠인가요?", "연차 휴가"),
        ("휴가를 쓰고 싶어요", "연차 휴가"),
        (unicodedata.normalize("NFD", "병가"), "병가"),
        ("경비처리는 어떻게 하나요", "경비 정산"),
        ("계정이 잠겼어요", "계정 잠금"),
        ("VPN은요?", "VPN과 와이파이"),
        ("sick leave", "병가"),
        ("LOCKED OUT", "계정 잠금"),
    ],
)
def test_the_faq_puts_the_right_entry_first(query, topic, call):
    assert call("search_company_faq", {"query": query}, language="ko").startswith(f"{topic}:")


@pytest.mark.parametrize("count", [1, 2, 3])
def test_the_faq_obeys_max_results(count, call):
    assert len(call("search_company_faq", {"query": "leave", "max_results": count}).splitlines()) == count


def test_a_full_product_name_finds_one_product_and_a_shared_word_finds_several(call):
    assert call("get_product_info", {"product_name": "Standing Desks"}).count("$") == 1
    assert call("get_product_info", {"product_name": "desk"}).count("$") == 2


@pytest.mark.parametrize(
    "filename", ["../travel/buan.md", "..\\travel\\buan.md", str(DATA_DIR / "stop-words.txt"), "orders.csv"]
)
def test_only_notes_can_be_read(filename, call):
    with pytest.raises(Denied):
        call("read_project_note", {"filename": filename[-60:]})


def test_a_note_from_windows_reads_cleanly_and_a_link_is_no_note(tmp_path, monkeypatch, call):
    notes = tmp_path / "en" / "notes"
    notes.mkdir(parents=True)
    (notes / "Plan.TXT").write_bytes(b"\xef\xbb\xbfone\r\ntwo\r\n")
    (tmp_path / "outside.md").write_text("outside")
    (notes / "link.md").symlink_to(tmp_path / "outside.md")
    monkeypatch.setattr("tools.read_project_note.DATA_DIR", tmp_path)
    assert call("read_project_note", {"filename": "plan.txt"}) == "one\ntwo"
    with pytest.raises(NotFound):
        call("read_project_note", {"filename": "link.md"})


@pytest.mark.parametrize("language", ["en", "ko"])
def test_a_long_note_is_cut_and_says_so(language, call):
    text, _, notice = call("read_project_note", {"filename": "handbook.md"}, language=language).rpartition(
        "\n"
    )
    assert len(text) == 6000
    assert "6000" in notice


@pytest.mark.parametrize("language", ["en", "ko"])
def test_the_pdf_gives_back_exactly_the_text_that_went_in(language):
    source = yaml.safe_load((DATA_DIR.parent / "scripts" / "policy.yaml").read_text(encoding="utf-8"))
    assert read_clauses(language) == [
        (page, section, f"{page}.{number} {clause}")
        for page, (section, clauses) in enumerate(source[language].items(), start=1)
        for number, clause in enumerate(clauses, start=1)
    ]


def test_policy_passages_name_their_page(call):
    assert call("policy_search", {"query": "shipping fee"}).startswith("[page 2] 2.1 Shipping fee.")
    assert call("policy_search", {"query": "수리는 얼마나 걸려요"}, language="ko").startswith(
        "[3쪽] 3.3 수리."
    )
