import subprocess
import sys
import textwrap
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from tests.support.postgres import scratch_database
from toolcall_lab.classroom.errors import Refused
from toolcall_lab.classroom.hosting import open_class
from toolcall_lab.classroom.instructor import sign_in
from toolcall_lab.classroom.membership import join_class
from toolcall_lab.classroom.store import open_store
from toolcall_lab.paths import APP_ROOT


@pytest.fixture
def postgres_url():
    with scratch_database() as url:
        yield url


@pytest.fixture(params=["sqlite", "postgres"])
def url(request, tmp_path):
    if request.param == "postgres":
        return request.getfixturevalue("postgres_url")
    return f"sqlite:///{tmp_path}/progress.db"


@pytest.fixture
def store(url):
    store = open_store(url)
    yield store
    store.engine.dispose()


@pytest.fixture
def advance(store):
    """Stop the store's clock, and return a function that moves it on."""
    steps = [float(int(time.time()))]
    store.now = lambda: sum(steps)
    return steps.append


@pytest.fixture
def together():
    """Call `job(0)` … `job(count - 1)` at once. A refusal comes back as its reason."""

    def run(count, job):
        start = threading.Barrier(count)

        def one(number):
            start.wait()
            try:
                return job(number)
            except Refused as refusal:
                return refusal.reason

        with ThreadPoolExecutor(count) as pool:
            return list(pool.map(one, range(count)))

    return run


@pytest.fixture
def spawn():
    """Start a script in another process, with `url` defined and `open_store` imported."""
    started = []

    def start(url, script):
        source = f"from toolcall_lab.classroom.store import open_store\nurl = {url!r}\n" + textwrap.dedent(
            script
        )
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        started.append(subprocess.Popen([sys.executable, "-c", source], cwd=APP_ROOT, text=True, **pipes))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()


@pytest.fixture
def in_processes(spawn):
    """Run a script in several processes, released at the same moment, and return what each printed."""

    def run(count, url, script):
        gate = "print(flush=True); input()\n"
        processes = [spawn(url, gate + textwrap.dedent(script)) for _ in range(count)]
        for process in processes:
            process.stdout.readline()
        for process in processes:
            print(file=process.stdin, flush=True)
        printed = [process.communicate(timeout=120)[0].strip() for process in processes]
        assert [process.returncode for process in processes] == [0] * count
        return printed

    return run


@pytest.fixture
def room(store):
    """An open class with the instructor "teacher" and the learners "ann" and "bob"."""
    opened = open_class(store)
    sign_in(store, "teacher", opened.new_passcode, address=None)
    for token in ("ann", "bob"):
        join_class(store, token, opened.code, token.title(), address=None)
    return opened


@pytest.fixture
def refused():
    @contextmanager
    def expect(reason):
        with pytest.raises(Refused) as caught:
            yield caught
        assert caught.value.reason == reason
        assert caught.value.message("en") != caught.value.message("ko")

    return expect
