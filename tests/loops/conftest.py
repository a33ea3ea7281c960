import pytest
from langchain_anthropic import ChatAnthropic
from langchain_openai import ChatOpenAI

from tests.support.wire_formats import opens_with
from toolcall_lab.loops.approval import ApprovalLoop
from toolcall_lab.loops.limits import Budget
from toolcall_lab.loops.prebuilt import PrebuiltAgent


@pytest.fixture
def copied(serve, loop):
    """A loop as a learner has it: on a stock client, with nothing of the lab underneath."""

    def build(tools, *reply, format="chat", stream=False, budget=None, handler=None, stop=None, **fields):
        server = serve(handler or opens_with(format, *reply, stop=stop), format=format)
        settings = {"model": "stand-in", "api_key": "unused", "streaming": stream, "max_retries": 0}
        if format == "anthropic":
            model = ChatAnthropic(base_url=server.url.removesuffix("/v1"), max_tokens=99, **settings)
        else:
            model = ChatOpenAI(base_url=server.url, use_responses_api=format == "responses", **settings)
        kind = ApprovalLoop if loop == "manual" else PrebuiltAgent
        return kind(model, tools, "Help.", budget or Budget(), **fields)

    return build
