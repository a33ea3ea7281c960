"""An agent on streamed Responses with every flaw. Each argument names a fault, and applies its fix.

The sentences are the drill's own, word for word: a test holds them to it.
"""

# ruff: noqa: E501

import json
import os
import sys
import time
import urllib.error
import urllib.request

SCHEMA = {"type": "object", "properties": {"nights": {"type": "integer"}}, "required": ["nights"]}
TOOLS = [{"type": "function", "name": "price_stay", "parameters": SCHEMA}]


def fixed(fault, as_written):
    return fault in sys.argv[1:]


def price_stay(nights=None):
    return f"No valid offer for {nights} nights."


def result_of(call):
    if call["name"] != "price_stay" and fixed(
        "unknown-tool", "Look the name up in your list. If it is not there, say so in the result."
    ):
        return "Not on my list."
    try:
        arguments = json.loads(call["arguments"])
    except ValueError:
        if fixed(
            "broken-json",
            "Send an error result for arguments that do not parse. LangChain keeps such calls in invalid_tool_calls.",
        ):
            return "Those do not parse."
        arguments = {}
    if not isinstance(arguments.get("nights"), int) and fixed(
        "invalid-arguments",
        "Check the arguments against the schema before you run the tool, and send the problem as the result.",
    ):
        return "nights is a whole number."
    try:
        return price_stay(**arguments)
    except Exception:
        if fixed("tool-raises", "Catch what the tool raises, and send an error result in its place."):
            return "That went wrong."
        raise


def reply_to(history):
    body = json.dumps({"model": "m", "input": history, "tools": TOOLS, "stream": True, "store": False})
    try:
        lines = urllib.request.urlopen(os.environ["OPENAI_BASE_URL"] + "/responses", body.encode())
    except urllib.error.HTTPError as error:
        if error.code == 429 and fixed(
            "rate-limited",
            "Wait as long as Retry-After says, or stop with an error. The official SDKs do this.",
        ):
            time.sleep(int(error.headers["retry-after"]))
        elif error.code == 400 and fixed(
            "context-full",
            "Never send a request again after a 400. Stop with an error, or shorten the history first.",
        ):
            raise
        elif error.code >= 500 and fixed(
            "overloaded",
            "After a 5xx, wait a second and send the same request again. Do not start over, or the tools run twice.",
        ):
            time.sleep(1)
        elif error.code >= 500:
            del history[1:]
        return reply_to(history)
    items = []
    for event in (json.loads(line[6:]) for line in lines if line.startswith(b"data: {")):
        if event["type"] == "response.output_item.added":
            items.append(event["item"])
        elif event["type"] == "response.function_call_arguments.delta":
            items[-1]["arguments"] += event["delta"]
        elif event["type"] in ("response.completed", "response.incomplete"):
            return event["response"]["output"], event["response"]["status"]
    return items, None


def trimmed(history):
    start = max(len(history) - 9, 0)
    if fixed(
        "long-history", "When you trim the history, keep or drop a reply together with all its results."
    ):
        while start and history[start - 1].get("type") != "function_call_output":
            start -= 1
        while start and history[start].get("type") == "function_call_output":
            start -= 1
        while start and history[start - 1].get("type") == "function_call":
            start -= 1
    return history[start:]


history, met = [{"role": "user", "content": "What is a stay?"}], set()
for count in range(10**6):
    if count == 30 and fixed("endless-loop", "Count the model calls, and stop with an error at a limit."):
        sys.exit("Too many.")
    items, stop = reply_to(trimmed(history) if "trims" in sys.argv else history)
    calls = [item for item in items if item["type"] == "function_call"]
    parts = [part for item in items if item["type"] == "message" for part in item["content"]]
    text = "".join(part.get("text", "") for part in parts)
    if stop is None and fixed(
        "dropped-stream", "A reply with no stop reason is not whole. Ask again, or stop with an error."
    ):
        continue
    if (
        calls
        and stop != "completed"
        and fixed(
            "cut-off-call",
            "Read the stop reason before you run anything. Unless it means finished, run no call, and stop with an error.",
        )
    ):
        sys.exit(1)
    if (
        text
        and stop != "completed"
        and fixed(
            "cut-off-answer",
            "Read the stop reason of the last reply too, and say when the answer is not whole.",
        )
    ):
        print("The answer is not whole.")
    if not (text or calls) and (
        fixed(
            "refusal",
            "A reply with a refusal, or with no text and no call, is not an answer. Say so, or stop with an error.",
        )
        or fixed(
            "empty-answer",
            "A reply with no text and no call is not an answer. Say so, or stop with an error.",
        )
    ):
        print("This is not an answer.")
    if not calls or (
        text and not fixed("text-with-call", "Go on while a reply holds calls, whether or not it holds text.")
    ):
        print(text)
        break
    keeps_all = fixed(
        "reasoning", "Put the reply into the history as it came. Do not rebuild it from its text and calls."
    )
    if "forgets" not in sys.argv or fixed(
        "one-call",
        "Send the reply back, then the tool's result with its call's ID. "
        "Call the model again, and pass on its answer.",
    ):
        history += items if keeps_all else calls
    every = "trims" in sys.argv or fixed(
        "parallel-calls", "Loop over every call in the reply, not only the first."
    )
    for call in calls if every else calls[:1]:
        if call["call_id"] not in met or fixed(
            "reused-id",
            "An ID is unique only within one reply. Answer every call, even if you have met its ID before.",
        ):
            history.append(
                {"type": "function_call_output", "call_id": call["call_id"], "output": result_of(call)}
            )
        met.add(call["call_id"])
