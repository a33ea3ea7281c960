"""What a script stages, as the providers' own SDKs take it."""

import anthropic
import httpx2
import openai
import pytest

from toolcall_lab.drill.services import side_answer
from toolcall_lab.formats.errors import refusal_error
from toolcall_lab.formats.protocol import THOUGHT
from toolcall_lab.formats.registry import FORMATS, read_request
from toolcall_lab.settings.endpoint import FORMAT_NAMES
from toolcall_lab.sources.script import ScriptedCall, ScriptedReply
from toolcall_lab.sources.scripted import staged
from toolcall_lab.sources.source import RequestContext

ASKED = [{"role": "user", "content": "Hi"}]
SIGNED = ScriptedReply(calls=(ScriptedCall("look", '{"at": 1}'),), signature="sealed")
both_ways = pytest.mark.parametrize("stream", [False, True])


def client(sdk, reply=None, **options):
    def answer(sent):
        if incoming := read_request(sent.method, sent.url.path, sent.content):
            return staged(reply, incoming.request, 0, RequestContext(lambda event: None))
        return side_answer(sent) or httpx2.Response(404)

    http = httpx2.Client(transport=httpx2.MockTransport(answer), trust_env=False)
    return sdk(api_key="none", http_client=http, max_retries=0, **(options or {"base_url": "http://a.test"}))


def ask(format, reply, stream=False):
    if format == "anthropic":
        api, asked = client(anthropic.Anthropic, reply).messages, {"messages": ASKED, "max_tokens": 9}
    elif format == "chat":
        api, asked = client(openai.OpenAI, reply).chat.completions, {"messages": ASKED}
    else:
        api, asked = client(openai.OpenAI, reply).responses, {"input": ASKED}
    if not stream:
        return api.create(model="m", **asked)
    whole = {"chat": "completion", "responses": "response", "anthropic": "message"}[format]
    with api.stream(model="m", **asked) as events:
        return getattr(events, f"get_final_{whole}")()


@pytest.mark.parametrize("format", FORMAT_NAMES)
def test_each_error_is_the_sdks_own(format):
    sdk = anthropic if format == "anthropic" else openai
    with pytest.raises(sdk.RateLimitError) as limited:
        ask(format, ScriptedReply(status=429, retry_after=3))
    assert limited.value.response.headers["retry-after"] == "3"
    with pytest.raises(sdk.APIStatusError, match=r"(?i)overloaded") as busy:
        ask(format, ScriptedReply(status=503))
    assert busy.value.status_code == (529 if sdk is anthropic else 503)
    with pytest.raises(sdk.BadRequestError) as full:
        ask(format, ScriptedReply(status=400, too_long=True))
    assert refusal_error(400, full.value.response.text, sent_key=True).cause == "context_full"
    assert sdk is anthropic or full.value.code == "context_length_exceeded"


@both_ways
def test_a_refusal_and_an_empty_answer(stream):
    refusal, empty = ScriptedReply(refusal="No."), ScriptedReply()
    assert ask("chat", refusal, stream).choices[0].message.refusal == "No."
    assert ask("responses", refusal, stream).output[0].content[0].refusal == "No."
    assert ask("anthropic", refusal, stream).stop_reason == "refusal"
    assert ask("chat", empty, stream).choices[0].message.content == ""
    assert ask("responses", empty, stream).output[0].content[0].text == ""
    assert ask("anthropic", empty, stream).content == []


@both_ways
def test_a_thinking_block_must_come_back_unchanged(stream):
    def returned(*blocks):
        body = {"messages": [*ASKED, {"role": "assistant", "content": blocks}]}
        return FORMATS["anthropic"].returns_reasoning(body, "sealed")

    thought, call = (block.to_dict() for block in ask("anthropic", SIGNED, stream).content)
    assert (thought["thinking"], call["input"]) == (THOUGHT, {"at": 1})
    assert returned(thought, call)
    assert not (
        returned(call) or returned(thought | {"thinking": ""}) or returned(thought | {"signature": ""})
    )


@both_ways
def test_a_reasoning_item_comes_back_or_stays_with_the_server(stream):
    def returned(*items, **options):
        return FORMATS["responses"].returns_reasoning({"input": items, **options}, "sealed")

    thought, call = (item.to_dict() for item in ask("responses", SIGNED, stream).output)
    reference = {"type": "item_reference", "id": thought["id"]}
    assert returned(thought, call, store=False) and returned(reference, call)
    assert returned(previous_response_id="resp_1") and returned(conversation={"id": "conv_1"})
    assert not (returned(call) or returned(reference, store=False))
    assert not returned(thought | {"encrypted_content": "other"})


def test_no_two_replies_share_an_items_id():
    assert ask("responses", SIGNED).output[1].id != ask("responses", SIGNED).output[1].id


def test_embeddings_are_steady_and_of_the_size_asked():
    def embedded(texts, sdk=None, model="text-embedding-3-small", **options):
        found = (sdk or client(openai.OpenAI)).embeddings.create(model=model, input=texts, **options)
        return [each.embedding for each in found.data]

    first, second = embedded(["a", "b"])
    assert first != second and len(first) == 1536
    assert embedded("a", encoding_format="float") == [pytest.approx(first)]
    assert [len(each) for each in embedded([[1, 2], [3]], dimensions=8)] == [8, 8]
    azure = client(openai.AzureOpenAI, azure_endpoint="http://a.test", api_version="1")
    assert [len(each) for each in embedded([1, 2], azure, "text-embedding-3-large")] == [3072]
    for wrong in ({"texts": []}, {"texts": "a", "dimensions": 10**9}):
        with pytest.raises(openai.BadRequestError):
            embedded(**wrong)


def test_models_and_token_counts(monkeypatch):
    monkeypatch.setenv("MY_MODEL", "mine")
    ours, theirs = client(openai.OpenAI), client(anthropic.Anthropic)
    for sdk in (ours, theirs):
        assert "mine" in [model.id for model in sdk.models.list()]
        assert sdk.models.retrieve("any").id == "any"
    assert theirs.messages.count_tokens(model="m", messages=ASKED).input_tokens > 0
    assert ours.responses.input_tokens.count(model="m", input="Hi").input_tokens > 0
