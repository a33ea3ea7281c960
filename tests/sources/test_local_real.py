"""Set TEST_GGUF, and TEST_CHAT_TEMPLATE if the file's own template has no tools."""

import json
import os
import subprocess
import sys
import time
from contextlib import suppress

import httpx2
import psutil
import pytest

from toolcall_lab.sources.local.choice import ModelChoice
from toolcall_lab.sources.local.model import LocalModel

pytestmark = [
    pytest.mark.real_model,
    pytest.mark.skipif(not os.environ.get("TEST_GGUF"), reason="TEST_GGUF names no model"),
]

OPTIONS = {"gguf": os.environ.get("TEST_GGUF"), "chat_template": os.environ.get("TEST_CHAT_TEMPLATE")}
ORDER_TOOL = {
    "name": "lookup_order_status",
    "description": "Look up the status of an order.",
    "parameters": {
        "type": "object",
        "properties": {"order_id": {"type": "string"}},
        "required": ["order_id"],
    },
}


@pytest.fixture
def model():
    model = LocalModel()
    model.start(ModelChoice.from_options(**OPTIONS))
    assert model.wait(300).phase == "ready", model.status.message("en")
    yield model
    model.stop()


def server_of(pid=None):
    children = psutil.Process(pid).children(recursive=True)
    return [child for child in children if "toolcall_lab.sources.local.server" in child.cmdline()][-1]


def ask(endpoint, key):
    body = {
        "model": endpoint.model,
        "messages": [{"role": "user", "content": "Where is order ORD-1002?"}],
        "tools": [{"type": "function", "function": ORDER_TOOL}],
        "temperature": 0,
    }
    url, headers = f"{endpoint.base_url}/chat/completions", {"Authorization": f"Bearer {key}"}
    return httpx2.post(url, json=body, headers=headers, timeout=endpoint.timeout_seconds, trust_env=False)


def test_the_model_asks_for_a_tool_and_only_the_key_holder_can_use_it(model):
    endpoint, server = model.endpoint, server_of()
    assert {link.laddr.ip for link in server.net_connections()} == {"127.0.0.1"}
    assert endpoint.api_key not in f"{server.cmdline()}{server.environ()}{model.status}"
    assert ask(endpoint, "wrong").status_code == 401
    assert httpx2.get(endpoint.base_url.removesuffix("v1"), trust_env=False).is_client_error

    reply = ask(endpoint, endpoint.api_key).json()
    assert reply["model"] == endpoint.model
    call = reply["choices"][0]["message"]["tool_calls"][0]["function"]
    assert (call["name"], json.loads(call["arguments"])) == ("lookup_order_status", {"order_id": "ORD-1002"})

    model.stop()
    assert not server.is_running()


def test_a_dead_server_is_noticed_and_can_be_started_again(model):
    first = model.endpoint
    server_of().kill()
    while model.status.phase == "ready":
        time.sleep(0.05)
    assert (model.status.failure.reason, model.endpoint) == ("died", None)
    model.start(model.status.choice)
    assert model.wait(300).endpoint.api_key != first.api_key


def test_killing_the_app_ends_the_server():
    code = (
        "from toolcall_lab.sources.local.model import LocalModel, ModelChoice\n"
        f"model = LocalModel(); model.start(ModelChoice.from_options(**{OPTIONS!r}))\n"
        "print(model.wait().phase, flush=True); input()"
    )
    with subprocess.Popen([sys.executable, "-c", code], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as app:
        assert app.stdout.readline().strip() == b"ready"
        server = server_of(app.pid)
        app.kill()
    psutil.wait_procs([server], timeout=5)
    with suppress(psutil.NoSuchProcess):
        assert server.status() == psutil.STATUS_ZOMBIE
