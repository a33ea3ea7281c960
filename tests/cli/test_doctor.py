from pathlib import Path

import pytest

from tests.support.model_server import MODEL, ModelServer, error, reply_to, stand_in
from toolcall_lab.cli.main import main
from toolcall_lab.paths import user_folder
from toolcall_lab.settings.choice import ServerChoice, choose_export
from toolcall_lab.settings.environment import Settings, SettingsError
from toolcall_lab.settings.langsmith import LANGSMITH_URL
from toolcall_lab.settings.presets import PRESETS
from toolcall_lab.text import say

KEY = "sk-host-secret"
LOCAL_URL = "http://127.0.0.1:9/v1"
HOST_SETTINGS = Settings(
    {
        "OPENAI_API_KEY": KEY,
        "OPENAI_ORG_ID": "org-host",
        "LANGSMITH_API_KEY": KEY,
        "LANGSMITH_ENDPOINT": LOCAL_URL,
    }
)


@pytest.fixture(autouse=True)
def away_from_any_env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def doctor(capsys, *words):
    status = main(["doctor", *words])
    return status, "".join(capsys.readouterr())


def test_it_names_the_file_the_keys_and_the_folder_and_makes_one_real_call(capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("GEMINI_API_KEY", "gemini-secret")
    with ModelServer(key=KEY) as server:
        Path(".env").write_text(
            f"TOOLCALL_LAB_BASE_URL={server.url}\nTOOLCALL_LAB_MODEL={MODEL}\nTOOLCALL_LAB_API_KEY={KEY}\n"
        )
        status, output = doctor(capsys)
    assert status == 0
    assert str(tmp_path / ".env") in output and str(user_folder() / "toolcall-lab.log") in output
    assert f"TOOLCALL_LAB_API_KEY in .env. It goes only to {server.url}" in output
    assert f"GEMINI_API_KEY in the environment. It goes only to {PRESETS['gemini'].base_url}" in output
    assert say("model.test_passed", "en") in output and "secret" not in output
    assert "ORD-1002: in transit" in server.requests[1].body["messages"][-1]["content"]


def test_a_found_key_is_not_spent(capsys, monkeypatch):
    with ModelServer() as server:
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        status, output = doctor(capsys, "--lang", "ko")
    assert (status, server.requests, server.listings) == (0, [], [])
    assert say("model.doctor_no_model", "ko") in output and "--local" in output


def call_a_missing_tool(body):
    return stand_in(body) if len(body["messages"]) > 2 else reply_to(body, calls=[("track", {})])


@pytest.mark.parametrize(
    ("handler", "phrase"),
    [
        (lambda body: reply_to(body, "It is on its way."), "model.test_no_call"),
        (call_a_missing_tool, "model.test_bad_call"),
        (lambda body: error(400, "This model does not support tools"), "cause.no_tool_support"),
        (lambda body: error(404, "model not found"), "cause.unknown_model"),
    ],
)
def test_a_failed_test_says_why(capsys, handler, phrase):
    with ModelServer(handler) as server:
        status, output = doctor(capsys, "--base-url", server.url, "--model", MODEL)
    assert status == 1
    assert say(phrase, "en", outcome="unknown_tool") in output.splitlines()[-1]


def test_a_wrong_key_is_not_printed_though_the_server_echoes_it(capsys, monkeypatch):
    with ModelServer(key="another") as server:
        monkeypatch.setenv("TOOLCALL_LAB_BASE_URL", server.url)
        monkeypatch.setenv("TOOLCALL_LAB_API_KEY", KEY)
        status, output = doctor(capsys, "--model", MODEL)
    assert (status, KEY in output) == (1, False)
    assert say("cause.wrong_key", "en") in output


def test_a_server_without_a_model_lists_its_models(capsys):
    with ModelServer() as server:
        status, output = doctor(capsys, "--base-url", server.url)
    assert (status, server.requests) == (1, [])
    assert f"(1): {MODEL}" in output and say("settings.no_model", "en") in output


def test_every_failed_check_is_reported(capsys, monkeypatch):
    Path("a-file").touch()
    Path(".env").write_text("TOOLCALL_LAB_PRESET=nope\n")
    monkeypatch.setenv("TOOLCALL_LAB_HOME", "a-file")
    status, output = doctor(capsys)
    assert (status, output.count("✗")) == (1, 2)
    assert "cannot be written" in output and "no preset of that name" in output


@pytest.mark.parametrize(
    ("choice", "solo", "kind"),
    [
        (ServerChoice("custom", LOCAL_URL), False, "host_only"),
        (ServerChoice("ollama", LOCAL_URL), False, "host_only"),
        (ServerChoice("openai", use_found_key=True), False, "need_key"),
        (ServerChoice("openai"), True, "need_key"),
        (ServerChoice("custom", " ", use_found_key=True), True, "need_url"),
    ],
)
def test_a_choice_that_is_not_the_visitors_to_make_is_refused(choice, solo, kind):
    with pytest.raises(SettingsError) as refused:
        choice.server(HOST_SETTINGS, solo=solo)
    assert refused.value.reason == kind


def test_each_key_is_paired_only_with_its_own_server():
    def paired(choice, solo):
        endpoint = choice.endpoint(HOST_SETTINGS, MODEL, solo=solo)
        return endpoint.base_url, endpoint.api_key, list(endpoint.headers.values())

    openai = PRESETS["openai"].base_url
    assert paired(ServerChoice("openai", LOCAL_URL, "mine"), False) == (openai, "mine", [])
    assert paired(ServerChoice("openai", use_found_key=True), True) == (openai, KEY, ["org-host"])
    assert paired(ServerChoice("custom", LOCAL_URL, use_found_key=True), True) == (LOCAL_URL, "", [])


def test_a_shared_visitor_exports_only_with_their_own_key_to_the_fixed_url():
    with pytest.raises(SettingsError):
        choose_export(HOST_SETTINGS, "", solo=False, mask=True)
    export = choose_export(HOST_SETTINGS, "mine", solo=False, mask=True)
    assert (export.api_key, export.api_url) == ("mine", LANGSMITH_URL)
