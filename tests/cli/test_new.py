import os
import subprocess
import sys

import pytest

from tests.support.model_server import reply_to, stand_in
from toolcall_lab.cli.main import main
from toolcall_lab.course.lessons import load_lessons


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and path.suffix != ".log"}


def test_the_starter_stands_alone_and_passes_its_own_tests(tmp_path):
    assert main(["new", str(tmp_path)]) == 0
    assert not [
        path for path, text in contents(tmp_path).items() if b"toolcall_lab" in text or b"from tools" in text
    ]
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q"], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout


@pytest.mark.slow
@pytest.mark.parametrize(("typed", "told"), [("y\n", "is cancelled"), ("", "rejected")])
def test_the_starter_asks_before_its_write(tmp_path, serve, typed, told):
    cancel = [("cancel_order", {"order_id": "ORD-1003"})]
    server = serve(lambda body: stand_in(body) if body["messages"][2:] else reply_to(body, calls=cancel))
    main(["new", str(tmp_path)])
    settings = {"OPENAI_BASE_URL": server.url, "OPENAI_API_KEY": "unused", "MODEL": "m"}
    command = [sys.executable, tmp_path / "agent.py", "Cancel it."]
    done = subprocess.run(command, env=os.environ | settings, input=typed, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert told in done.stdout


def test_lessons_share_a_folder_and_each_file_is_python(tmp_path):
    for slug in load_lessons("en"):
        assert main(["new", str(tmp_path), "--lesson", slug, "--lang", "ko"]) == 0
    assert len([compile(path.read_bytes(), path, "exec") for path in tmp_path.glob("*.py")]) == 36


@pytest.mark.parametrize(
    ("mine", "words"),
    [
        ("test_agent.py", []),
        ("loops", []),
        ("limits-lesson.py", ["--lesson", "limits"]),
        ("a", ["--lesson", "../x"]),
    ],
)
def test_nothing_is_overwritten_or_half_written(tmp_path, mine, words):
    (tmp_path / mine).write_text("mine")
    assert main(["new", str(tmp_path), *words]) == 2
    assert contents(tmp_path) == {tmp_path / mine: b"mine"}
