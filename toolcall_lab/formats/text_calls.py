"""Noticing a call that a server left in a reply's text.

Every model family has its own markup, so a call is known by what it is: the name of a tool that was
offered, with arguments attached to it by anything but prose.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, takewhile

from toolcall_lab.trace.events import Request, ToolSchema

REACH = 160  # How far from its name a call's arguments can start.
MAX_MENTIONS = 200
LABEL = r"(?:arguments?|args|param(?:eter)?s?|(?:\w+[ _])?input)"
LABELLED = re.compile(rf"(?i)\b{LABEL}[\"'*]*\s*(?:[:=]|>)\s*(?:```\w*\s*)?(?P<value>\S.?)")
MARKUP = re.compile(r"<[^<>]*>?|\[[A-Z_/]+\]|```\w*|\"[^\"\n]*\"|'[^'\n]*'|[\w ]+:")
# A model's own characters may stand before a tag's name: <｜DSML｜invoke, <ns:invoke, <|open|>call.
TAG_START = r"(?:[^\s<]{0,24}[^\w\s<] ?|\W?)"
CALLING = r"(?:invoke|(?:tool|function)(?:.?(?:call|use))?|call|action)"
ATTRIBUTE = r"""(?:\s+[\w:-]+=\S+){0,4}\s+(?:name|tool|function)\s*=\s*\\?["'“]?(?:[\w-]+[.:])*\Z"""
NAMED_IN_TAG = re.compile(rf"(?i)[<＜◁\[]{TAG_START}{CALLING}{ATTRIBUTE}")
# Whatever tool it names, this is no answer.
CALL_TAG = re.compile(
    rf"(?i)\A\s*+(?:<{TAG_START}(?:tool|function).?(?:call|=)|\[TOOL_CALLS\]|<{TAG_START}invoke\s+name=)"
    rf"|</{TAG_START}(?:(?:tool|function)_calls?|invoke)>\s*\Z"
)
BARE_CALL = re.compile(
    r"""\s*+(?:```\w*\s*+|<\|\w+\|>)?\[?\s*+\{\s*"name"\s*:\s*"[\w.-]+"\s*,\s*"(?:arguments|parameters)"\s*:(?!\s*\{\s*"type")"""
)


def holds_a_call(text: str, request: Request) -> bool:
    if CALL_TAG.match(text) or CALL_TAG.search(text[-200:], 1) or BARE_CALL.match(text):
        return True
    return any(
        not _quotes_an_earlier_call(text, at, tool, request)
        for tool in request.tools
        for at in _calls(text, tool)
    )


def _calls(text: str, tool: ToolSchema) -> Iterator[int]:
    """Where each call of this tool starts."""
    if tool.name not in text:
        return
    names = "|".join(map(re.escape, tool.parameters.get("properties") or ())) or "(?!)"
    bound = re.compile(
        rf"""["'](?:{names})["']\s*:|\b(?:{names})\s*=|[<>="](?:{names})"?[<>]|=["'](?:{names})["']"""
    )
    for found in islice(
        re.finditer(rf"(?<![\w-]){re.escape(tool.name)}(?![\w-])", text, re.ASCII), MAX_MENTIONS
    ):
        before, after = text[max(0, found.start() - REACH) : found.start()], text[found.end() :][: 4 * REACH]
        if _is_applied(before, after) if after.startswith("(") else _has_arguments(before, after, bound):
            yield found.start()


def _is_applied(before: str, after: str) -> bool:
    """`name(value)` that ends its line. Inside a sentence it is an example, and with types a signature."""
    call = re.match(r"""\((?:\)|\s*(?:\w+\s*[=:]\s*)?["'\d{\[]|\s*\w+\s*=)(?:.*?\))?""", after, re.DOTALL)
    if not call:
        return False
    rest_of_line, line_so_far = after[call.end() :].partition("\n")[0], before.rpartition("\n")[2]
    is_inline = line_so_far.endswith("`") and _is_prose(line_so_far)
    return not is_inline and (
        (rest_of_line.startswith(",") and "(" in rest_of_line) or not _is_prose(rest_of_line)
    )


def _has_arguments(before: str, after: str, bound: re.Pattern[str]) -> bool:
    if re.match(
        r"""["']\s*,\s*["'](?:description|parameters["']\s*:\s*\{\s*["'](?:type|properties)["'])""", after
    ):
        return False  # The tool's own schema.
    if tag := NAMED_IN_TAG.search(before):
        line_so_far = before[: tag.start()].rpartition("\n")[2]
        return not (line_so_far.count("`") % 2 and "```" not in line_so_far and _is_prose(line_so_far))
    for pattern in (bound, LABELLED):
        if (start := pattern.search(after[:REACH])) and not _is_prose(after[: start.start()].lstrip("\"'")):
            # "Parameters: order_id" describes the tool. "Action Input: ORD-1002" calls it.
            is_value = pattern is bound or start["value"][0] in "{\"'" or "input" in start[0].lower()
            if is_value or re.search(r"(?i)(name|tool|function|action)\W+$", before):
                return True
    gap = after[:REACH].partition("{")
    if gap[1] and not re.search(
        r"[^\W\d]", re.sub(r"<[^<>]*>|\[[A-Z_]+\]|```\w*|\bjson\b|\bcode\b", "", gap[0])
    ):
        return True
    # The arguments may come first, or there may be none.
    first = re.search(
        rf"""(?i)["']{LABEL}["']\s*:\s*\{{.*\}}\s*,\s*["']\w+["']\s*:\s*["']$""", before, re.DOTALL
    )
    return bool(first or re.search(r"<\W?(?:function|invoke|tool_call)[^<]{0,10}$", before))


def _is_prose(text: str) -> bool:
    return bool(re.search(r"[^\W\d_]{2}", MARKUP.sub("", text)))


def _quotes_an_earlier_call(text: str, at: int, tool: ToolSchema, request: Request) -> bool:
    """An answer may show the call that it rests on, and then say what came of it."""
    shown = text[at : at + 4 * REACH]
    goes_on = re.search(r"[^\W\d_]+ [^\W\d_]+ [^\W\d_]", shown[max(shown.find("}"), shown.find(")"), 0) :])
    this_turn = takewhile(lambda message: message.role != "user", reversed(request.messages))
    for call in (call for message in this_turn for call in message.calls if call.name == tool.name):
        with suppress(ValueError, AttributeError):
            if all(str(value) in shown for value in json.loads(call.written).values()):
                return bool(goes_on or re.search(r"""["'](?:result|status|output)["']""", shown))
    return False
