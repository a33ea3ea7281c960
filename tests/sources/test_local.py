import errno
import subprocess
import sys
import time

import psutil
import pytest

from tests.support.hub import Hub
from toolcall_lab.sources.local.choice import DEFAULT_FILE, ModelChoice, models_folder
from toolcall_lab.sources.local.download import explain
from toolcall_lab.sources.local.failure import LocalModelError
from toolcall_lab.sources.local.model import LocalModel, download_size, is_supported

pytestmark = pytest.mark.skipif(not is_supported(), reason="xllamacpp has no wheel for this platform")

# It starts like a GGUF file, so it is downloaded and kept, and then llama.cpp refuses it.
CONTENT = b"GGUF" + bytes(12_000_000)
CHOICE = ModelChoice(Hub.repo, Hub.file)
ONE_CHUNK = 11_000_000


@pytest.fixture
def hub(monkeypatch, tmp_path):
    with Hub(CONTENT) as hub:
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        monkeypatch.setenv("HF_HOME", str(tmp_path / "hf"))
        monkeypatch.setenv("HF_TOKEN", "hf_saved_login")
        monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
        yield hub


@pytest.fixture
def model():
    model = LocalModel()
    yield model
    model.stop()


def failure_of(model, choice):
    model.start(choice)
    status = model.wait(60)
    assert (status.phase, model.endpoint) == ("failed", None)
    assert status.message("ko") != status.message("en")
    return status.failure


def files_on_disk():
    return [path for path in models_folder().rglob("*") if path.is_file()]


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_a_download_is_sized_first_and_sends_no_login(hub, model):
    assert download_size(CHOICE) == len(CONTENT)
    assert [method for method, _, _ in hub.requests] == ["HEAD"]
    assert failure_of(model, CHOICE).reason == "load_failed"
    assert model.status.progress == 1
    assert files_on_disk() == [CHOICE.path]
    assert CHOICE.path.read_bytes() == CONTENT
    assert {path for _, path, _ in hub.requests} == {"/owner/model/resolve/main/tiny.gguf"}
    assert not any("Authorization" in headers for _, _, headers in hub.requests)

    hub.requests.clear()
    assert download_size(CHOICE) == 0
    assert failure_of(model, CHOICE).reason == "load_failed"
    assert hub.requests == []


def test_a_stalled_download_shows_progress_and_can_be_cancelled(hub, model):
    hub.stall_after = ONE_CHUNK
    model.start(CHOICE)
    until(lambda: model.status.done_bytes)
    model.start(CHOICE)  # A second click changes nothing.
    assert model.wait(0.01).message("en") == "Downloading tiny: 10 MB of 12 MB"
    model.stop()
    assert model.wait().phase == "idle"
    assert list(models_folder().iterdir()) == []


@pytest.mark.slow
def test_a_refused_download_can_be_retried_and_survives_a_dropped_connection(hub, model):
    hub.refusal = (403, "")
    assert "HTTP 403" in failure_of(model, CHOICE).message("en")
    hub.refusal, hub.drop_after = None, ONE_CHUNK
    failure_of(model, CHOICE)
    assert CHOICE.path.read_bytes() == CONTENT
    assert any("Range" in headers for _, _, headers in hub.requests)


@pytest.mark.parametrize(
    ("fault", "kind"),
    [
        ({"claimed_size": 10**17}, "no_space"),
        ({"content": b"<html>Sign in to the campus network</html>"}, "not_gguf"),
        pytest.param({"file": "other.gguf"}, "not_on_hub", marks=pytest.mark.slow),
        pytest.param({"refusal": (401, "RepoNotFound")}, "not_on_hub", marks=pytest.mark.slow),
        pytest.param({"refusal": (401, "GatedRepo")}, "gated", marks=pytest.mark.slow),
    ],
)
def test_a_failed_download_is_explained_and_leaves_nothing(hub, model, fault, kind):
    vars(hub).update(fault)
    assert failure_of(model, CHOICE).reason == kind
    assert files_on_disk() == []


@pytest.mark.slow
def test_a_hub_that_is_down_is_explained(hub, model):
    hub.shutdown()
    hub.server_close()
    assert failure_of(model, CHOICE).reason == "hub_unreachable"


def test_a_disk_that_fills_up_midway_is_explained():
    assert explain(OSError(errno.ENOSPC, "No space left on device"), Hub.repo, Hub.file).reason == "disk_full"


def test_killing_the_app_ends_its_download(hub):
    hub.stall_after = ONE_CHUNK
    code = (
        "from toolcall_lab.sources.local.model import LocalModel, ModelChoice\n"
        f"model = LocalModel(); model.start(ModelChoice({Hub.repo!r}, {Hub.file!r})); model.wait()"
    )
    app = subprocess.Popen([sys.executable, "-c", code])
    try:
        until(lambda: any(method == "GET" for method, _, _ in hub.requests))
        assert files_on_disk()
        child = psutil.Process(app.pid).children(recursive=True)[-1]
    finally:
        app.kill()
        app.wait()
    until(lambda: has_ended(child))
    assert list(models_folder().iterdir()) == []


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_ones_own_files_are_checked_before_anything_starts(model, tmp_path):
    gguf, template = tmp_path / "mine.gguf", tmp_path / "mine.jinja"
    assert failure_of(model, ModelChoice(gguf=gguf)).reason == "no_such_file"
    gguf.write_text("version https://git-lfs.github.com/spec/v1")
    assert failure_of(model, ModelChoice(gguf=gguf)).reason == "not_gguf"
    assert gguf.exists()
    assert failure_of(model, ModelChoice(gguf=gguf, chat_template=template)).reason == "bad_template"
    template.write_bytes("{{ a }}\r\n".encode("utf-8-sig"))
    assert ModelChoice.from_options(chat_template=f'"{template}"').read_template() == "{{ a }}\n"


def test_a_platform_without_llama_cpp_is_pointed_to_ollama(hub, model, monkeypatch):
    monkeypatch.setitem(sys.modules, "xllamacpp", None)
    assert "Ollama" in failure_of(model, CHOICE).message("ko")
    assert hub.requests == []


def test_blank_options_mean_the_default():
    assert ModelChoice.from_options(repo=" ", file="", gguf="").path.name == DEFAULT_FILE


@pytest.mark.parametrize(
    ("options", "kind"),
    [
        ({"repo": "../up", "file": "a.gguf"}, "bad_repo"),
        ({"repo": "https://localhost/a/b", "file": "a.gguf"}, "bad_repo"),
        ({"repo": "a/b"}, "bad_file"),
        ({"file": "../a.gguf"}, "bad_file"),
        ({"file": "model.safetensors"}, "bad_file"),
        ({"file": "big-00001-of-00003.gguf"}, "split_file"),
        ({"repo": "a/b", "gguf": "mine.gguf"}, "two_sources"),
    ],
)
def test_bad_options_are_refused(options, kind):
    with pytest.raises(LocalModelError) as caught:
        ModelChoice.from_options(**options)
    assert caught.value.reason == kind
    assert caught.value.message("ko")


@pytest.mark.parametrize(("platform", "reason"), [("win32", "needs_cpp_runtime"), ("linux", "not_loadable")])
def test_a_missing_runtime_is_found_before_the_download(hub, model, tmp_path, monkeypatch, platform, reason):
    failing = f"import sys; sys.platform = {platform!r}; raise ImportError('DLL load failed')"
    (tmp_path / "xllamacpp.py").write_text(failing)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert (failure_of(model, CHOICE).reason, hub.requests) == (reason, [])
