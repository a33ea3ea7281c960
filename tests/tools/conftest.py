import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from tools.catalog import ALL_TOOLS
from tools.context import SAMPLE_DATE, ToolContext


@pytest.fixture
def call():
    """call("get_weather", {"town": "Wando"}, language="ko") runs a tool on the sample date."""

    def call(name, arguments, **settings):
        context = ToolContext(**{"today": SAMPLE_DATE, **settings})
        return ALL_TOOLS[name].invoke(arguments, {"configurable": {"tool_context": context}})

    return call


@pytest.fixture
def service():
    """A loopback web server: set `status` and `body`, then read `paths`."""
    state = SimpleNamespace(status=200, body="", paths=[])

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            state.paths.append(self.path)
            body = state.body.encode()
            self.send_response(state.status)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        state.url = f"http://127.0.0.1:{server.server_port}/"
        yield state
        server.shutdown()
