import os

import pytest

from toolcall_lab.settings.environment import Settings, SettingsError, load_settings
from toolcall_lab.settings.langsmith import LangSmithExport
from toolcall_lab.settings.presets import PRESETS
from toolcall_lab.settings.servers import FoundKey, found_keys, resolve_endpoint, resolve_server, withheld_key

HERE, THERE = "http://127.0.0.1:9001/v1", "http://127.0.0.1:9002/v1"
OPENAI = {
    "OPENAI_API_KEY": "secret",
    "OPENAI_ORG_ID": "org",
    "OPENAI_PROJECT_ID": "proj",
    "OPENAI_CUSTOM_HEADERS": "X-Team: blue\nX-Time: 10:30",
}


@pytest.fixture
def env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / ".env"


def test_a_file_saved_on_windows_is_read_and_stays_out_of_the_environment(env_file, monkeypatch):
    text = 'TOOLCALL_LAB_MODEL=file\r\n\r\nexport DATABASE_URL="sqlite://"\r\nopenai_api_key = secret \r\n'
    env_file.write_bytes(text.encode("utf-8-sig"))
    monkeypatch.setenv("DATABASE_URL", "sqlite:///stronger")
    monkeypatch.setenv("TOOLCALL_LAB_MODEL", " ")
    settings = load_settings()
    assert settings.env_file == env_file
    assert (settings.get("TOOLCALL_LAB_MODEL"), settings.source("TOOLCALL_LAB_MODEL")) == ("file", ".env")
    assert (settings.get("DATABASE_URL"), settings.source("DATABASE_URL")) == (
        "sqlite:///stronger",
        "environment",
    )
    assert settings.get("OPENAI_API_KEY") == "secret"
    assert "OPENAI_API_KEY" not in os.environ
    assert "secret" not in repr(settings) + repr(resolve_endpoint(settings))


def test_a_virtual_environment_named_env_is_not_a_settings_file(env_file):
    env_file.mkdir()
    assert load_settings().env_file is None


@pytest.mark.parametrize(
    ("content", "kind"),
    [("A=1".encode("utf-16"), "env_unreadable"), (b"#" * 1_000_001, "env_too_large")],
    ids=["utf-16", "large"],
)
def test_an_unusable_file_is_named(env_file, content, kind):
    env_file.write_bytes(content)
    with pytest.raises(SettingsError) as caught:
        load_settings()
    assert caught.value.reason == kind
    assert str(env_file) in caught.value.message("ko")


def test_a_file_cannot_borrow_the_environments_key(env_file, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "secret")
    env_file.write_text(f"OPENAI_BASE_URL={HERE}\nOPENAI_API_KEY=${{OPENAI_API_KEY}}")
    assert resolve_endpoint(load_settings(), model="m").api_key != "secret"


def test_finding_keys_selects_no_model():
    keys = {**OPENAI, "OPENAI_BASE_URL": HERE, "GEMINI_API_KEY": "g", "TOOLCALL_LAB_API_KEY": "t"}
    assert resolve_endpoint(Settings(keys)) is None


def test_a_named_model_takes_openais_key_and_its_companions():
    endpoint = resolve_endpoint(Settings(OPENAI), model="m", stream=False)
    assert (endpoint.base_url, endpoint.api_key, endpoint.stream) == (
        PRESETS["openai"].base_url,
        "secret",
        False,
    )
    assert endpoint.headers == {
        "OpenAI-Organization": "org",
        "OpenAI-Project": "proj",
        "X-Team": "blue",
        "X-Time": "10:30",
    }


@pytest.mark.parametrize("preset", [None, *PRESETS])
def test_no_key_follows_a_typed_url(preset):
    values = {**OPENAI, "GEMINI_API_KEY": "g", "OPENROUTER_API_KEY": "o", "TOOLCALL_LAB_API_KEY": "t"}
    for configured in ({}, {"TOOLCALL_LAB_BASE_URL": HERE, "OPENAI_BASE_URL": HERE}):
        endpoint = resolve_endpoint(Settings(values | configured), preset=preset, base_url=THERE, model="m")
        assert (endpoint.base_url, endpoint.api_key, endpoint.headers) == (THERE, "", {})


@pytest.mark.parametrize("name", ["OPENAI_BASE_URL", "OPENAI_API_BASE"])
def test_openais_key_follows_only_the_url_beside_it(name):
    beside = Settings({}, {**OPENAI, name: HERE})
    assert resolve_endpoint(beside, model="m").api_key == "secret"
    with pytest.raises(SettingsError, match="needs a key"):
        resolve_endpoint(beside, preset="openai", model="m")
    for apart in (Settings(OPENAI, {name: HERE}), Settings({name: HERE}, OPENAI)):
        endpoint = resolve_endpoint(apart, model="m")
        assert (endpoint.base_url, endpoint.api_key, endpoint.headers) == (HERE, "", {})


def test_the_apps_key_stays_with_its_server_when_the_url_is_overridden():
    file = {"TOOLCALL_LAB_BASE_URL": HERE, "TOOLCALL_LAB_API_KEY": "t", "TOOLCALL_LAB_MODEL": "m"}
    assert resolve_endpoint(Settings({}, file), base_url=f"{HERE}/").api_key == "t"
    overridden = Settings({"TOOLCALL_LAB_BASE_URL": THERE}, file)
    assert (resolve_endpoint(overridden).base_url, resolve_endpoint(overridden).api_key) == (THERE, "")
    assert list(found_keys(overridden)) == [FoundKey("TOOLCALL_LAB_API_KEY", ".env", HERE)]


def test_each_provider_gets_its_own_key_and_a_typed_key_travels_alone():
    settings = Settings({**OPENAI, "GEMINI_API_KEY": "g"}, {"OPENROUTER_API_KEY": "o"})
    keys = [resolve_server(settings, preset=name).api_key for name in ("Gemini", "openrouter", "LM Studio")]
    assert keys == ["g", "o", ""]
    typed = resolve_server(settings, preset="openai", api_key=" Bearer typed\n")
    assert (typed.api_key, typed.headers) == ("typed", {})


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (f" {HERE}/chat/completions/ ", HERE),
        ("HTTP://LocalHost:11434", "http://localhost:11434/v1"),
        ("https://localhost:443/Api/", "https://localhost/Api"),
        ("http://[::1]:9001", "http://[::1]:9001"),
    ],
)
def test_urls_are_normalised(typed, expected):
    assert resolve_server(Settings(), base_url=typed).base_url == expected


@pytest.mark.parametrize(
    ("arguments", "kind"),
    [
        ({"base_url": "secret"}, "bad_url"),
        ({"base_url": "localhost:11434"}, "bad_url"),
        ({"base_url": "ftp://localhost/secret"}, "bad_url"),
        ({"base_url": "http://localhost:secret"}, "bad_url"),
        ({"base_url": "http://local\nhost"}, "bad_url"),
        ({"base_url": "http://me:secret@localhost"}, "url_extras"),
        ({"base_url": f"{HERE}?key=secret"}, "url_extras"),
        ({"base_url": HERE, "model": " "}, "no_model"),
        ({"base_url": HERE, "model": "a\nsecret"}, "bad_model"),
        ({"base_url": HERE, "api_key": "secret key"}, "bad_key"),
        ({"base_url": HERE, "api_key": "secret\nkey"}, "bad_key"),
        ({"base_url": HERE, "api_key": "secret키"}, "bad_key"),
        ({"preset": "secret"}, "unknown_preset"),
        ({"preset": "custom"}, "no_server"),
        ({"preset": "gemini"}, "no_key"),
        ({}, "no_server"),
    ],
)
def test_bad_input_is_explained_without_being_echoed(arguments, kind):
    with pytest.raises(SettingsError) as caught:
        resolve_endpoint(Settings(), **{"model": "m", **arguments})
    error = caught.value
    assert error.reason == kind
    assert error.message("ko") != error.message("en") == str(error)
    assert "secret" not in error.message("ko") + repr(error)


def test_a_header_that_cannot_be_sent_is_refused():
    with pytest.raises(SettingsError, match="ASCII"):
        resolve_endpoint(Settings({**OPENAI, "OPENAI_ORG_ID": "조직"}), model="m")


def test_langsmith_settings_keep_the_key_with_its_url():
    export = LangSmithExport.from_settings(
        Settings({}, {"LANGCHAIN_API_KEY": "secret", "LANGSMITH_ENDPOINT": HERE})
    )
    assert export == LangSmithExport("secret", HERE, "toolcall-lab", mask=True)
    assert "secret" not in repr(export)
    with pytest.raises(SettingsError, match="different places"):
        LangSmithExport.from_settings(Settings({"LANGSMITH_API_KEY": "secret"}, {"LANGSMITH_ENDPOINT": HERE}))
    with pytest.raises(SettingsError, match="needs a key"):
        LangSmithExport.from_settings(Settings())


@pytest.mark.parametrize("server", [{"TOOLCALL_LAB_BASE_URL": HERE}, {"TOOLCALL_LAB_PRESET": "ollama"}])
def test_the_apps_key_follows_only_the_server_beside_it_and_says_so(server):
    key = {"TOOLCALL_LAB_API_KEY": "secret"}
    for apart, place in ((Settings(key, server), "the environment"), (Settings(server, key), ".env")):
        endpoint = resolve_endpoint(apart, model="m")
        assert endpoint.api_key == ""
        assert str(withheld_key(apart, endpoint.base_url)).startswith(
            f"TOOLCALL_LAB_API_KEY is set in {place}"
        )
    assert withheld_key(Settings(key | server), endpoint.base_url) is None


def test_a_provider_that_gets_no_key_says_which_one_was_withheld():
    with pytest.raises(SettingsError, match="TOOLCALL_LAB_API_KEY is set in the environment"):
        resolve_server(Settings({"TOOLCALL_LAB_API_KEY": "t"}, {"TOOLCALL_LAB_PRESET": "gemini"}))
    assert "OPENAI_BASE_URL there" in str(withheld_key(Settings(OPENAI, {"OPENAI_BASE_URL": HERE}), HERE))
    assert withheld_key(Settings(OPENAI), HERE) is None


@pytest.mark.parametrize(
    ("values", "options", "format", "temperature"),
    [
        (OPENAI, {}, "responses", None),
        (OPENAI, {"format": "chat", "temperature": "0,5"}, "chat", 0.5),
        (OPENAI | {"OPENAI_BASE_URL": HERE}, {}, "chat", None),
        ({"ANTHROPIC_API_KEY": "a"}, {}, "anthropic", None),
        ({"GEMINI_API_KEY": "g"}, {"preset": "gemini"}, "chat", None),
        ({"TOOLCALL_LAB_PRESET": "anthropic", "TOOLCALL_LAB_BASE_URL": HERE}, {}, "anthropic", None),
        ({"TOOLCALL_LAB_FORMAT": "Responses"}, {"base_url": f"{HERE}/responses"}, "responses", None),
        ({"TOOLCALL_LAB_FORMAT": "anthropic"}, {"preset": "ollama"}, "chat", 0),
        ({"TOOLCALL_LAB_TEMPERATURE": "1"}, {"preset": "ollama", "format": "anthropic"}, "anthropic", 1),
    ],
)
def test_the_format_and_temperature_suit_the_server(values, options, format, temperature):
    endpoint = resolve_endpoint(Settings(values), model="m", **options)
    assert (endpoint.format, endpoint.temperature) == (format, temperature)
    assert endpoint.base_url.endswith(("/v1", "/openai"))


def test_anthropics_key_follows_only_the_url_beside_it():
    key, url = {"ANTHROPIC_API_KEY": "a"}, {"ANTHROPIC_BASE_URL": HERE.removesuffix("/v1")}
    beside, apart = (resolve_endpoint(each, model="m") for each in (Settings(key | url), Settings(key, url)))
    assert (beside.base_url, beside.api_key, apart.base_url, apart.api_key) == (HERE, "a", HERE, "")
    assert "ANTHROPIC_BASE_URL there" in str(withheld_key(Settings(key, url), HERE))
    assert resolve_endpoint(Settings(key), base_url=THERE, model="m", format="anthropic").api_key == ""
    both = Settings(key | url | OPENAI | {"OPENAI_BASE_URL": HERE})
    assert [resolve_endpoint(both, model="m", format=f).api_key for f in ("chat", "anthropic")] == [
        "secret",
        "a",
    ]
