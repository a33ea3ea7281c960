from contextlib import ExitStack

import pytest

from toolcall_lab.settings.environment import Settings
from toolcall_lab.watch.conversations import Conversations
from toolcall_lab.watch.proxy import Proxy
from toolcall_lab.watch.routes import own_routes, pointing_at


@pytest.fixture
def watch():
    """Puts a proxy before a server. Returns the agent's base URL, and the conversations."""
    with ExitStack() as stack:

        def start(server, routes=None):
            conversations = Conversations()
            proxy = Proxy(routes or own_routes(Settings({"OPENAI_BASE_URL": server.url})), conversations)
            stack.enter_context(proxy.listening())
            return pointing_at(proxy, Settings())["OPENAI_BASE_URL"], conversations

        yield start
