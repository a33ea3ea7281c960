import socket
from types import SimpleNamespace

import psutil
import pytest
from streamlit import net_util
from streamlit.web.server.starlette.starlette_websocket import _is_origin_allowed

from tests.support.browser import free_port
from toolcall_lab import streamlit_internals
from toolcall_lab.cli import serve, serve_class
from toolcall_lab.cli.main import main
from toolcall_lab.host import host
from toolcall_lab.ui.state.seat import peer_address

MODEL = ["--base-url", "http://127.0.0.1:9/v1", "--model", "m"]
BUDGETS = ["--learner-budget", "20,000", "--class-budget", "1_000_000"]


@pytest.fixture
def run(monkeypatch, tmp_path, capsys):
    """Runs `serve --class` up to the point where Streamlit would start."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(serve, "open_browser", lambda path: None)
    for lookup in ("get_external_ip", "get_internal_ip"):
        monkeypatch.setattr(net_util, lookup, lambda: pytest.fail("Streamlit looked its address up"))

    def run_once(*flags):
        host.cache_clear()
        given = []
        monkeypatch.setattr(streamlit_internals.cli, "main", lambda words, **_: given.extend(words))
        code = main(["serve", "--class", "--address", "127.0.0.1", "--port", str(free_port()), *flags])
        printed = capsys.readouterr()
        return SimpleNamespace(code=code, text=printed.out + printed.err, streamlit=given)

    yield run_once
    host.cache_clear()


def test_the_passcode_is_printed_once_and_the_link_outlives_a_restart(run):
    first, second = (run("--public-url", "https://Lab.example/").text.splitlines() for _ in range(2))
    assert first[1] == second[1] and first[1].startswith("  Join link: https://lab.example/class?join=")
    assert len(first[1].partition("=")[2]) == 16
    assert len(first[3].split()[-1]) == len("XXXX-XXXX-XXXX") and "as before" in second[3]


def test_the_model_is_shared_only_under_a_budget(run, tmp_path):
    assert "20,000 tokens for each learner and 1,000,000" in run(*MODEL, *BUDGETS).text
    assert host().model_slots == 1
    assert "not shared" in run(*MODEL).text
    assert host().model_slots == 0
    (tmp_path / ".env").write_text(
        "TOOLCALL_LAB_LEARNER_BUDGET=5\nTOOLCALL_LAB_CLASS_BUDGET=9\nTOOLCALL_LAB_MODEL_SLOTS=3\n"
        "DATABASE_URL=sqlite:///other.db\nTOOLCALL_LAB_PASSCODE=correct-horse\n"
    )
    assert "correct-horse" not in run(*MODEL).text
    assert host().model_slots == 3 and (tmp_path / "other.db").exists()


@pytest.mark.parametrize(
    ("flags", "settings", "message"),
    [
        (BUDGETS, {}, "needs a model to share"),
        ([*MODEL, *BUDGETS[:2]], {}, "set both"),
        (["--class-budget", "1,5"], {}, "--class-budget (TOOLCALL_LAB_CLASS_BUDGET) must be a whole number"),
        (["--model-slots", "0"], {}, "from 1 to 300"),
        (["--public-url", "lab.example/path"], {}, "--public-url must look like"),
        (["--port", "70000"], {}, "Cannot listen"),
        ([], {"TOOLCALL_LAB_PASSCODE": "short"}, "at least 10 characters"),
        ([], {"DATABASE_URL": "mysql://user:secret@host/db"}, "DATABASE_URL must look like"),
        (["--lang", "ko"], {"DATABASE_URL": "sqlite:///damaged.db"}, "데이터베이스가 손상되어"),
    ],
)
def test_a_start_that_cannot_work_says_why(run, monkeypatch, tmp_path, flags, settings, message):
    (tmp_path / "damaged.db").write_text("not a database" * 100)
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    result = run(*flags)
    assert (result.code, result.streamlit) == (2, [])
    assert message in result.text and "secret" not in result.text


def test_a_busy_port_creates_no_class(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Cannot listen" in run("--port", str(taken.getsockname()[1])).text
    assert "The class is open." in run().text


def test_origins_are_judged_without_a_look_up(run):
    run()
    assert _is_origin_allowed("http://192.168.1.20:8501", "192.168.1.20:8501")
    assert not _is_origin_allowed("http://elsewhere.example", "192.168.1.20:8501")


def test_the_room_s_network_comes_before_bridges_and_vpns(monkeypatch):
    table = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "10.0.0.5", "wlan0": "192.168.1.20"}
    entries = {name: [SimpleNamespace(family=socket.AF_INET, address=ip)] for name, ip in table.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup=n != "eth0") for n in table})
    assert serve_class.urls_of("0.0.0.0", 8501) == ["http://192.168.1.20:8501", "http://172.17.0.1:8501"]


def test_only_a_proxy_on_this_machine_may_name_the_peer():
    claimed = {"x-real-ip": "10.0.0.7"}
    assert [peer_address(peer, claimed) for peer in (None, "127.0.0.2", "10.0.0.9")] == [
        "10.0.0.7",
        "10.0.0.7",
        "10.0.0.9",
    ]
    assert peer_address(None, {}) is None
