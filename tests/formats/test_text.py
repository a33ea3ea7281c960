"""What a server can leave in a reply's text: a call, or reasoning."""

import pytest

from toolcall_lab.formats.reasoning import split_reasoning
from toolcall_lab.formats.text_calls import holds_a_call
from toolcall_lab.trace.events import Message, Request, SentCall, ToolSchema

TOOLS = (ToolSchema("find_order", "", {"properties": {"order_id": {}}}), ToolSchema("now", "", {}))
ASKED = Request("", "chat", (Message("user", "Where?"),), TOOLS)
ARGS = '{"order_id": "A-1"}'


@pytest.mark.parametrize(
    "call",
    [
        f'```json\n{{"name": "find_order", "arguments": {ARGS}}}\n```',
        '{"type": "function", "function": {"name": "find_order", "arguments": "{\\"order_id\\": 1}"}}',
        f'{{"arguments": {ARGS}, "name": "find_order"}}',
        f'{{\n  "tool": "find_order",\n  "tool_input": {ARGS}\n}}',
        f'{{"find_order": {ARGS}}}',
        "{'name': 'find_order', 'args': {'id': 'A-1'}}",
        '{"name": "find_order", "arguments": {"order_id": "A',
        '{"name": "now", "arguments": {}}',
        f"<|channel|>commentary to=functions.find_order <|constrain|>json<|message|>{ARGS}<|call|>",
        f"assistantcommentary to=functions.find_order json{ARGS}",
        f"[TOOL_CALLS]find_order[ARGS]{ARGS}",
        f"<｜tool▁call▁begin｜>function<｜tool▁sep｜>find_order\n```json\n{ARGS}\n```<｜tool▁call▁end｜>",
        f"<|tool_call_begin|>functions.find_order:0<|tool_call_argument_begin|>{ARGS}",
        "<function=find_order>\n<parameter=order_id>\nA-1\n</parameter>\n</function>",
        "<function=now></function>",
        "<tool_call>find_order\n<arg_key>order_id</arg_key><arg_value>A-1</arg_value>",
        '<invoke name="find_order">\n<parameter name="order_id">A-1</parameter></invoke>',
        '<｜DSML｜invoke name="find_order">\n<｜DSML｜parameter name="order_id" string="true">A-1',
        '<｜DSML｜ calls>\n<｜DSML｜ invoke name="now">\n</｜DSML｜ invoke>\n</｜DSML｜ calls>',
        '<|DSML|function_calls><|DSML|invoke name="find_order"><|DSML|parameter name="id">A-1',
        ']<]model[>[<invoke name="find_order">]<]model[>[<order_id>A-1]<]model[>[</order_id>',
        '<|open|>call tool="find_order" index="1"<|sep|><|open|>argument key="order_id"<|sep|>A-1',
        "<ns:invoke id='1' name='functions.now'/>",
        "<function name=now></function>",
        '<｜run name="find_order"｜><｜value name="order_id" type="text"｜>A-1',
        "<find_order><order_id>A-1</order_id></find_order>",
        "<start_function_call>call:find_order{order_id:<escape>A-1<escape>}",
        '[find_order(order_id="A-1"), now()]',
        '```tool_code\nprint(default_api.find_order(order_id="A-1"))\n```',
        'find_order("A-1")',
        "Action: find_order\nAction Input: A-1",
        "name: find_order\narguments:\n  order_id: A-1",
    ],
)
@pytest.mark.parametrize("around", ["{}", "Let me check.\n\n{}", "확인할게요. {}\nOne moment, please."])
def test_a_call_in_any_markup_is_noticed(call, around):
    assert holds_a_call(around.format(call), ASKED)


@pytest.mark.parametrize(
    "answer",
    [
        "I can use find_order once you give me an order_id.",
        "I used find_order with order_id=A-1, and it is in transit.",
        "find_order(order_id) looks an order up.",
        "The signature is:\nfind_order(order_id: str)",
        "I have one tool, find_order (for orders).",
        'You could call `find_order(order_id="A-1")`.',
        "- **find_order**: looks an order up\n  - order_id: its ID",
        "**find_order**\nParameters: order_id",
        '{"order_id": "A-1", "status": "in transit"}',
        '```json\n{"name": "Ann", "age": 30}\n```',
        f"According to find_order, the record is {ARGS}.",
        '{"tools": ["find_order", "now"]}',
        '{"name": "find_order", "description": "Finds.", "parameters": {"properties": {"order_id": {}}}}',
        'A model may write `<｜DSML｜invoke name="find_order">` to call it.',
        'Add this to the form:\n<input name="now" type="checkbox">',
        '<tool name="hammer">is how the catalogue lists it.</tool>',
        "It is now late, I fear.",
        "Models write calls in a <tool_call> tag.",
    ],
)
def test_an_answer_about_a_tool_is_an_answer(answer):
    assert not holds_a_call(answer, ASKED)


@pytest.mark.parametrize("before", ["", "One moment.\n"])
def test_a_tagged_call_of_a_tool_that_was_not_offered_is_no_answer(before):
    call = '<｜DSML｜tool_calls>\n<｜DSML｜invoke name="search">\n</｜DSML｜invoke>\n</｜DSML｜tool_calls>'
    assert holds_a_call(before + call, ASKED)


def test_an_answer_may_quote_the_call_that_it_rests_on():
    made = Message("assistant", calls=(SentCall("c1", "find_order", ARGS),))
    request = Request("", "chat", (*ASKED.messages, made, Message("tool", "Sent", call_id="c1")), TOOLS)
    assert not holds_a_call('I ran:\nfind_order(order_id="A-1")\nIt has been sent.', request)
    assert holds_a_call('I will also run:\nfind_order(order_id="B-2")\nThat takes a moment.', request)


@pytest.mark.parametrize(
    ("text", "reasoning", "answer"),
    [
        ("<think>\nHm.\n</think>\n\nYes.", "Hm.", "Yes."),
        ("Hm.\n</think>\nYes.", "Hm.", "Yes."),
        ("<think>Hm, and", "Hm, and", ""),
        ("[THINK]Hm.[/THINK]Yes.", "Hm.", "Yes."),
        ("<thought>A</thought><thought>B</thought>Yes.", "A\nB", "Yes."),
        (
            "<|channel|>analysis<|message|>Hm.<|end|><|start|>assistant<|channel|>final<|message|>Yes.<|return|>",
            "Hm.",
            "Yes.",
        ),
        ("<|channel|>analysis<|message|>Hm.", "Hm.", ""),
        ("It ends at `</think>`.", "", "It ends at `</think>`."),
        ("Write <think>so</think> first.", "", "Write <think>so</think> first."),
    ],
)
def test_reasoning_is_set_apart(text, reasoning, answer):
    assert split_reasoning(text) == (reasoning, answer)
