import subprocess
import sys

import pytest
from langchain_core.utils.function_calling import convert_to_openai_tool
from pydantic import ValidationError

from toolcall_lab.loops.approval import write_tools
from tools.catalog import ALL_TOOLS, OFFLINE_TOOLS
from tools.context import DATA_DIR
from tools.tables import read_table

ROOT = DATA_DIR.parent
EXAMPLES = {
    "lookup_order_status": {"order_id": "ORD-1002"},
    "calculate_due_date": {"days_after": 7},
    "search_company_faq": {"query": "leave"},
    "read_project_note": {"filename": "sprint.md"},
    "get_product_info": {"product_name": "webcam"},
    "policy_search": {"query": "refund"},
    "run_pandas": {"expression": "orders.status.value_counts()"},
    "search_travel_info": {"query": "seaside towns"},
    "get_weather": {"town": "Namhae"},
    "book_room": {"town": "Namhae", "night": "2999-01-01"},
}


@pytest.mark.parametrize("name", OFFLINE_TOOLS)
def test_a_tool_runs_with_no_config_and_in_korean(name, call):
    english = OFFLINE_TOOLS[name].invoke(EXAMPLES[name])
    korean = call(name, EXAMPLES[name], language="ko")
    assert english and not any("가" <= letter <= "힣" for letter in english)
    assert any("가" <= letter <= "힣" for letter in korean)


@pytest.mark.parametrize("name", OFFLINE_TOOLS)
@pytest.mark.parametrize("extra", ["max_result", "config"])
def test_an_unknown_argument_is_refused(name, extra, call):
    with pytest.raises(ValidationError, match=extra):
        call(name, {**EXAMPLES[name], extra: 1})


@pytest.mark.parametrize("name", ALL_TOOLS)
def test_every_argument_is_described_and_bounded(name):
    properties = convert_to_openai_tool(ALL_TOOLS[name])["function"]["parameters"]["properties"]
    assert "config" not in properties
    for schema in properties.values():
        assert schema["description"]
        assert schema.get("anyOf", [schema])[0].keys() & {"maxLength", "maximum", "format"}


def test_only_the_write_needs_approval_and_only_the_web_is_online():
    assert write_tools(list(ALL_TOOLS.values())) == ["book_room"]
    assert ALL_TOOLS.keys() - OFFLINE_TOOLS.keys() == {"search_web"}


@pytest.mark.slow
def test_imports_stay_light():
    script = (
        "import sys, tools.context; assert not {'pandas', 'langchain_core'} & sys.modules.keys();"
        "import tools.catalog; assert not {'pypdf', 'ddgs', 'langchain_text_splitters'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)


def test_a_caller_cannot_change_the_rows_that_others_read():
    with pytest.raises(TypeError):
        read_table("en/orders.csv")[1]["status"] = "lost"


def test_both_languages_hold_the_same_files_and_rows():
    en, ko = ({p.relative_to(DATA_DIR / name) for p in (DATA_DIR / name).rglob("*")} for name in ("en", "ko"))
    assert en == ko
    assert len(read_table("en/faq.csv")) == len(read_table("ko/faq.csv"))
    for name, columns in [("orders", ["order_id", "ordered_on", "quantity"]), ("products", ["stock"])]:
        en, ko = (read_table(f"{language}/{name}.csv") for language in ("en", "ko"))
        assert [[row[c] for c in columns] for row in en] == [[row[c] for c in columns] for row in ko]
