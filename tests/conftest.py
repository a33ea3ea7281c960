import gc
import ipaddress
import os
import signal
import socket
from contextlib import ExitStack

import pytest
from xdist.scheduler import LoadFileScheduling

from tests.support.model_server import ModelServer
from tests.support.wire_formats import FORMATS
from toolcall_lab.gc_tuning import collect_rarely

OUTSIDE_SETTINGS = (
    "OPENAI_",
    "ANTHROPIC_",
    "LANGSMITH_",
    "LANGCHAIN_",
    "GEMINI_",
    "OPENROUTER_",
    "TOOLCALL_LAB_",
    "DATABASE_URL",
)
# These take minutes. They start first, each on a worker of its own, so that none is left running at the end.
LONGEST = "test_from_the_first_page_to_the_last"


def pytest_configure(config):
    """Keep the developer's keys and settings out of every test and every process that a test starts."""
    for name in list(os.environ):
        if name.startswith(OUTSIDE_SETTINGS):
            del os.environ[name]
    collect_rarely()


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: (not item.name.startswith(LONGEST), item.path.parent.name != "browser"))
    gc.freeze()  # Otherwise a fifth of the tests' time goes to walking the libraries.


class ByFile(LoadFileScheduling):
    """A worker takes a file at a time, so that what its tests share, such as an app, is made once."""

    def _split_scope(self, nodeid):
        return nodeid if f"::{LONGEST}" in nodeid else super()._split_scope(nodeid)


def pytest_xdist_make_scheduler(config, log):
    config.option.loadscopereorder = False  # It would start the files with the most tests first.
    return ByFile(config, log)


@pytest.fixture(autouse=True)
def own_user_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TOOLCALL_LAB_HOME", str(tmp_path / "home"))


@pytest.fixture(autouse=True)
def own_signals():
    """A command that runs inside a test may take these over."""
    before = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    yield
    for number, handler in before.items():
        signal.signal(number, handler)


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch):
    resolve = socket.getaddrinfo

    def resolve_loopback(host, *args, **kwargs):
        try:
            allowed = host in (None, "localhost") or ipaddress.ip_address(host).is_loopback
        except ValueError:
            allowed = False
        if not allowed:
            pytest.fail(f"A test tried to reach {host}")
        return resolve(host, *args, **kwargs)

    monkeypatch.setattr(socket, "getaddrinfo", resolve_loopback)


@pytest.fixture(params=["manual", "prebuilt"])
def loop(request):
    return request.param


@pytest.fixture
def serve():
    with ExitStack() as stack:
        yield lambda *args, **options: stack.enter_context(ModelServer(*args, **options))


@pytest.fixture(params=FORMATS)
def format(request):
    return request.param


def pytest_terminal_summary(terminalreporter):
    reasons = {
        skip.longrepr[2].removeprefix("Skipped: ") for skip in terminalreporter.stats.get("skipped", ())
    }
    if reasons:
        terminalreporter.write_line(f"Skipped: {' · '.join(sorted(reasons))}")
