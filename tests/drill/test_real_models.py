"""A drilled agent whose `.env` names a model's server, played here by a stand-in."""

import sys

import pytest

KEY = "sk-the-agents-own-key-123"
AGENT = """
import json, os, pathlib, dotenv, openai
dotenv.load_dotenv(".env", override=True)
pathlib.Path("seen.json").write_text(json.dumps([os.environ["OPENAI_API_KEY"], os.environ["SHOP"]]))
client = openai.OpenAI(max_retries=0, {options})
def look():
    return "Seen."
def ask(question):
    messages, tools = [dict(role="user", content=question)], [dict(type="function", function=dict(name="look"))]
    while (reply := client.chat.completions.create(model="m", messages=messages, tools=tools).choices[0].message).tool_calls:
        messages += [reply, dict(role="tool", tool_call_id=reply.tool_calls[0].id, content=look())]
    return reply.content
if __name__ == "__main__":
    print(ask("Hi"))
"""  # noqa: E501


@pytest.fixture(params=["command", "function"])
def drill_beside_a_model(request, drill, serve, tmp_path):
    def run(options=""):
        server = serve()
        (tmp_path / ".env").write_text(
            f"OPENAI_BASE_URL={server.url}\nOPENAI_API_KEY={KEY}\nNO_PROXY=*\nSHOP=ours"
        )
        (tmp_path / "shop.py").write_text(AGENT.format(options=options))
        if request.param == "command":
            ended = drill("--only=one-call", command=[sys.executable, "shop.py"], tool="look")
        else:
            ended = drill(
                "--only=one-call", "--call=shop:ask", f"--python={sys.executable}", command=(), tool="look"
            )
        assert server.requests == []
        return *ended, server.url.split("/")[2]

    return run


def test_a_file_that_overrides_brings_back_neither_key_nor_address(drill_beside_a_model, tmp_path):
    assert drill_beside_a_model()[:2] == (0, {"one-call": "passed"})
    assert (tmp_path / "seen.json").read_text() == '["not-a-key", "ours"]'


def test_an_agent_that_sets_its_own_address_is_refused_and_told_so(drill_beside_a_model):
    status, _, printed, host = drill_beside_a_model(
        'base_url=dotenv.dotenv_values(".env")["OPENAI_BASE_URL"]'
    )
    assert status == 2 and f"tried to reach {host}" in " ".join(printed.split())
