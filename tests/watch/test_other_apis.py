"""Gemini's and Ollama's own APIs, and Azure's paths, from the agent's request to the saved trace."""

import json
from contextlib import ExitStack, suppress

import httpx2
import openai
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from toolcall_lab.analysis.diagnosis import checkpoints
from toolcall_lab.drill.services import side_answer
from toolcall_lab.formats.errors import ModelError
from toolcall_lab.formats.outline import outline
from toolcall_lab.formats.registry import FORMATS, read_request
from toolcall_lab.gateway.exchange import Exchange
from toolcall_lab.settings.environment import Settings
from toolcall_lab.sources.script import ScriptedCall, ScriptedReply
from toolcall_lab.sources.scripted import history_fault, staged
from toolcall_lab.sources.source import RequestContext
from toolcall_lab.trace.files import read_trace, write_trace
from toolcall_lab.trace.transcript import Transcript
from toolcall_lab.watch.conversations import Conversations
from toolcall_lab.watch.proxy import Proxy, Route
from toolcall_lab.watch.routes import every_variable_to, pointing_at

KEY = "AIza-the-agents-own-key-123"
CALLS = ScriptedReply("Let me look.", (ScriptedCall("look", '{"at": 1}'), ScriptedCall("look", '{"at": 2}')))
ANSWER = ScriptedReply("Both are 한\u2028글 here.")
apis = pytest.mark.parametrize("api", ["gemini", "ollama"])
both_ways = pytest.mark.parametrize("stream", [False, True])


def asking(api, *turns, stream=False, **more):
    """A path and a body. Each turn is its calls, as (name, arguments), and its results, as (name, text)."""
    if api == "gemini":
        history = [{"role": "user", "parts": [{"text": "Hi"}]}]
        for calls, results in turns:
            history += [
                {"role": "model", "parts": [{"functionCall": {"name": n, "args": a}}]} for n, a in calls
            ]
            parts = [{"function_response": {"name": n, "response": {"result": r}}} for n, r in results]
            history += [{"role": "user", "parts": parts}] * bool(parts)
        action = "streamGenerateContent" if stream else "generateContent"
        tools = [{"googleSearch": {}}, {"functionDeclarations": [{"name": "look"}]}]
        return f"v1beta/models/m:{action}", {"contents": history, "tools": tools, **more}
    history = [{"role": "user", "content": "Hi"}]
    for calls, results in turns:
        listed = [{"function": {"name": name, "arguments": arguments}} for name, arguments in calls]
        history.append({"role": "assistant", "tool_calls": listed})
        history += [{"role": "tool", "tool_name": name, "content": text} for name, text in results]
    body = {"model": "m", "messages": history, "tools": [{"function": {"name": "look"}}], **more}
    return "api/chat", body | ({} if stream else {"stream": False})


def read(path, body):
    return read_request("POST", path, json.dumps(body).encode())


def staged_for(request, reply):
    return staged(reply, request, 0, RequestContext(lambda event: None))


@pytest.fixture
def scripted():
    """Returns the agent's variables and the conversations."""

    def start(*replies, headers=None):
        queue = iter(replies)

        def answer(sent):
            incoming = read_request(sent.method, sent.url.path, sent.content)
            reply = (
                staged_for(incoming.request, next(queue))
                if incoming
                else httpx2.Response(200, headers=headers)
            )

            async def pieces():
                for piece in reply.iter_bytes():
                    yield piece

            return httpx2.Response(reply.status_code, headers=reply.headers, content=pieces())

        client = httpx2.AsyncClient(transport=httpx2.MockTransport(answer), trust_env=False)
        proxy = Proxy(
            every_variable_to(Route("http://model.invalid", client)), conversations := Conversations()
        )
        stack.enter_context(proxy.listening())
        return pointing_at(proxy, Settings()), conversations

    with ExitStack() as stack:
        yield start


def saved_run(conversations):
    conversations.close()
    [conversation] = conversations.kept()
    saved = write_trace(conversation.log.since())
    assert KEY.encode() not in saved
    return Transcript(read_trace(saved))


@apis
@both_ways
def test_a_conversation_is_saved_with_each_result_on_its_call(scripted, api, stream):
    variables, conversations = scripted(CALLS, ANSWER)
    url = variables["OLLAMA_HOST" if api == "ollama" else "GOOGLE_GEMINI_BASE_URL"]
    turn = [("look", {"at": 1}), ("look", {"at": 2})], [("look", f"first {KEY}"), ("look", "second")]
    for path, body in (asking(api, stream=stream), asking(api, turn, stream=stream)):
        httpx2.post(f"{url}/{path}?key={KEY}", json=body, trust_env=False).raise_for_status()
    run = saved_run(conversations)
    assert (run.ending, run.answer, run.sources) == ("answered", ANSWER.text, [("watched", "m")])
    assert [(call.arguments, "first" in call.result_text) for call in run.calls] == [
        ({"at": 1}, True),
        ({"at": 2}, False),
    ]
    assert "look" not in [checkpoint.status for checkpoint in checkpoints(run, "en")]
    for call in run.model_calls:
        assert (call.request.format, call.request.stream, call.notices) == (api, stream, [])
        assert call.tokens and "tools" in [field.name for field in outline(call.request)]


def test_azure_names_the_model_in_the_path(scripted):
    variables, conversations = scripted(ANSWER)
    where = {"azure_endpoint": variables["AZURE_OPENAI_ENDPOINT"], "azure_deployment": "ours"}
    with openai.AzureOpenAI(**where, api_key=KEY, api_version="1") as client:
        client.chat.completions.create(model="ignored", messages=[{"role": "user", "content": KEY}])
    assert saved_run(conversations).sources == [("watched", "ours")]


def test_an_upload_to_gemini_goes_on_through_the_proxy(scripted):
    variables, _ = scripted(headers={"x-goog-upload-url": "http://model.invalid/upload/v1beta/files?id=1"})
    url = variables["GOOGLE_GEMINI_BASE_URL"]
    reply = httpx2.post(f"{url}/upload/v1beta/files", trust_env=False)
    assert reply.headers["x-goog-upload-url"] == f"{url}/upload/v1beta/files?id=1"


@apis
@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.lists(st.sampled_from("abc"), min_size=1, max_size=4), min_size=1, max_size=4), st.data())
def test_a_result_gets_the_id_of_the_call_that_it_answers(api, rounds, data):
    numbers, turns = iter(range(99)), []
    for names in rounds:
        calls = [(name, {"n": next(numbers)}) for name in names]
        order = data.draw(
            st.permutations("abc")
        )  # Tools finish in any order, and each takes its calls in turn.
        results = [
            (name, f"<{given['n']}>") for name, given in sorted(calls, key=lambda c: order.index(c[0]))
        ]
        turns.append((calls, results))
    messages = read(*asking(api, *turns)).request.messages
    asked = {call.id: json.loads(call.written)["n"] for message in messages for call in message.calls}
    assert all(f"<{asked[m.call_id]}>" in m.text for m in messages if m.role == "tool")
    assert len(asked) == sum(map(len, rounds)) and history_fault(messages, "name") is None
    calls, results = turns.pop()
    for spoilt in (results[1:], [*results, results[0]], [("other", ""), *results[1:]]):
        assert history_fault(read(*asking(api, *turns, (calls, spoilt))).request.messages, "name")


def test_geminis_schemas_and_choices_are_read_in_ordinary_terms():
    own = {
        "type": "OBJECT",
        "property_ordering": ["item_ids"],
        "properties": {
            "item_ids": {"type": "ARRAY", "min_items": "1", "items": {"type": "INTEGER"}},
            "type": {"type": "STRING", "nullable": True, "enum": ["OBJECT"]},
        },
    }
    ordinary = {
        "type": "object",
        "properties": {
            "item_ids": {"type": "array", "minItems": 1, "items": {"type": "integer"}},
            "type": {"type": ["string", "null"], "enum": ["OBJECT"]},
        },
    }
    declared = [{"name": "a", "parameters": own}, {"name": "b", "parameters_json_schema": ordinary}]
    sent = read(
        *asking(
            "gemini", tools=[{"function_declarations": declared}], generationConfig={"responseSchema": own}
        )
    )
    assert [tool.parameters for tool in sent.request.tools] == [ordinary] * 2
    assert sent.form.answer_schema_in(sent.body) == ordinary
    assert sent.request.tool_choice == ""
    for mode, names, choice in [
        ("AUTO", [], ""),
        ("NONE", [], "none"),
        ("ANY", [], "required"),
        ("ANY", ["a"], "a"),
    ]:
        config = {"functionCallingConfig": {"mode": mode, "allowedFunctionNames": names}}
        assert read(*asking("gemini", toolConfig=config)).request.tool_choice == choice


def test_a_thought_signature_must_come_back():
    sent = read(*asking("gemini"))
    reply = staged_for(sent.request, ScriptedReply(calls=CALLS.calls, signature="sealed???")).read()
    for echoed, is_returned in [
        (reply, True),
        (reply.replace(b"/", b"_"), True),
        (reply.replace(b"thoughtS", b"s"), False),
    ]:
        body = {"contents": [json.loads(echoed)["candidates"][0]["content"]]}
        assert FORMATS["gemini"].returns_reasoning(body, "sealed???") == is_returned


def received(request, response):
    """One byte at a time, since a network may cut anywhere."""
    body = (bytes([byte]) for piece in response.iter_bytes() for byte in piece)
    return Exchange(request, lambda event: None).read(200, body, repair=False)


@apis
@both_ways
def test_a_reply_that_is_not_whole_is_never_read_as_one(api, stream):
    request = read(*asking(api, stream=stream)).request
    assert received(
        request, staged_for(request, ScriptedReply("Hal", finish_reason="length"))
    ).response.cut_off
    half = ScriptedReply(calls=(ScriptedCall("look", '{"at": 1'),), finish_reason="length")
    assert received(request, staged_for(request, half)).reply.calls == ()
    refusal = received(request, staged_for(request, ScriptedReply(refusal="No.")))
    assert (refusal.verdict == "refused") == FORMATS[api].marks_refusals
    with pytest.raises(ModelError, match="dropped"):
        received(request, staged_for(request, ScriptedReply(calls=CALLS.calls, dropped=True)))
    whole = staged_for(request, CALLS).read().rstrip()
    for length in range(0, len(whole), 7):
        with suppress(ModelError):
            received(request, httpx2.Response(200, content=whole[:length]))
            pytest.fail(f"{whole[:length]} passed for a whole reply.")


def test_geminis_other_replies():
    request = read(*asking("gemini", stream=True)).request
    parts = [{"text": "Hmm.", "thought": True}, {"executableCode": {"code": "1"}}, {"text": "One."}]
    chunks = [{"candidates": [{"content": {"parts": parts}}]}, {"candidates": [{"finishReason": "STOP"}]}]
    reply = received(request, httpx2.Response(200, json=chunks)).reply
    assert (reply.text, reply.reasoning, reply.calls, len(reply.provider_calls)) == ("One.", "Hmm.", (), 1)
    blocked = httpx2.Response(200, json={"promptFeedback": {"blockReason": "OTHER"}})
    assert received(request, blocked).verdict == "refused"


def test_their_embeddings_and_models():
    def answer(path, body=None):
        method, headers = "POST" if body else "GET", {"x-goog-api-key": "none"}
        return side_answer(httpx2.Request(method, f"http://a.test/{path}", json=body, headers=headers)).json()

    asked = [{"content": {"parts": [{"text": text}]}, "outputDimensionality": 4} for text in "ab"]
    found = answer("v1beta/models/e:batchEmbedContents", {"requests": asked})["embeddings"]
    assert [len(each["values"]) for each in found] == [4, 4]
    assert [len(v) for v in answer("api/embed", {"model": "all-minilm", "input": "a"})["embeddings"]] == [384]
    assert answer("v1beta/models/any")["name"] == "models/any"
    assert "tools" in answer("api/show", {"model": "any"})["capabilities"]
