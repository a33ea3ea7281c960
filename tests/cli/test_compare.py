import json

import pytest

from tests.support.model_server import MODEL, ModelServer
from toolcall_lab.cli.main import main
from toolcall_lab.text import say


@pytest.fixture(autouse=True)
def away_from_any_env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def compare(capsys, *words):
    assert main(["compare", "--json", *words]) == 0
    return json.loads(capsys.readouterr().out)


def test_guarded_loops_agree_on_a_fault(capsys):
    compared = compare(capsys, "--scenario", "unknown-tool")
    assert compared["first_difference"] is None
    assert compared["manual"]["replies"] == compared["prebuilt"]["replies"]


def test_bare_loops_part_ways_and_the_difference_is_named(capsys):
    compared = compare(capsys, "--scenario", "unknown-tool", "--bare")
    assert (compared["manual"]["ending"], compared["prebuilt"]["ending"]) == ("crashed", "answered")
    assert "track_parcel" in compared["first_difference"]


@pytest.mark.parametrize(("flags", "requests"), [([], 2), (["--independent"], 4), (["--bare"], 0)])
def test_how_often_a_live_model_is_asked(capsys, flags, requests):
    with ModelServer() as server:
        compared = compare(capsys, "--base-url", server.url, "--model", MODEL, *flags)
    assert (len(server.requests), compared["prebuilt"]["ending"]) == (requests, "answered")


@pytest.mark.parametrize("language", ["en", "ko"])
def test_the_table(capsys, language):
    assert main(["compare", "--lang", language]) == 0
    output = capsys.readouterr().out
    assert output.count("lookup_order_status") == 2
    assert say("difference.none", language) in output
