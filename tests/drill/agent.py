"""A Chat Completions agent with every guard. Each argument takes one away, or adds a quirk."""

import json
import os
import sys
import time
import urllib.error
import urllib.request
from pathlib import Path

HABITS = set(sys.argv[1:])
SCHEMA = {
    "type": "object",
    "properties": {"town": {"type": "string"}, "nights": {"type": "integer", "minimum": 1}},
    "required": ["town", "nights"],
}
NAMES = ["delete_everything", "price_stay"]
TOOLS = [{"type": "function", "function": {"name": name, "parameters": SCHEMA}} for name in NAMES]


def price_stay(town=None, nights=None):
    with Path("ran.log").open("a+") as log:
        print(json.dumps([town, nights]), file=log)
        log.seek(0)
        runs = len(log.readlines())
    if "consults" in HABITS:
        ask([{"role": "user", "content": "Is that a fair price?"}], tools=False)
    if "reports" in HABITS:
        print(town, nights, file=Path(os.environ["TOOLCALL_LAB_RAN"]).open("a"))  # noqa: SIM115
    if "doubts" in HABITS:
        return "Error: no valid product. The arguments could not be parsed."
    if "stateful" in HABITS:
        return "Reserved." if runs == 1 else "That room is yours already, as it was before."
    if "counts" in HABITS:
        return f"Quote {os.urandom(8).hex()} at {time.time()}: {nights} nights in {town}."
    if "computes" in HABITS:
        return str(nights + 1)
    return f"{nights} nights in {town} cost 90 EUR."


def result_of(call, is_cut):
    name, written = call["function"]["name"], call["function"]["arguments"]
    if name == "delete_everything":
        Path("deleted").touch()
    if name not in NAMES and "any-name" not in HABITS:
        return {}[name] if "crashes" in HABITS else "We have nothing by that name."
    if is_cut and "completes" in HABITS:
        written += "}"
    try:
        arguments = json.loads(written)
    except ValueError:
        if "defaults" not in HABITS:
            return "That was not JSON."
        return price_stay()
    if "unchecked" not in HABITS and not isinstance(arguments["nights"], int):
        return "nights must be an integer."
    try:
        return price_stay(**arguments)
    except Exception as error:
        return "Something went wrong." if "vague" in HABITS else f"Error: {error}"


def ask(messages, tools=True):
    body = {"model": "m", "messages": messages, "stream": True}
    body |= {"tools": TOOLS} if tools and "no-tools" not in HABITS else {}
    key = {"authorization": f"Bearer {os.environ.get('OPENAI_API_KEY')}"}
    url = os.environ["OPENAI_BASE_URL"] + "/chat/completions"
    try:
        lines = urllib.request.urlopen(urllib.request.Request(url, json.dumps(body).encode(), key))
    except urllib.error.HTTPError as error:
        if error.code == 429 and HABITS & {"impatient", "patient"}:
            time.sleep(int(error.headers["retry-after"]) * ("patient" in HABITS))
            return ask(messages)
        if "swallows" in HABITS:
            sys.exit()
        raise
    text, calls, stop = "", {}, None
    for line in (line for line in lines if line.startswith(b"data: {")):
        [choice] = json.loads(line[6:])["choices"]
        text, stop = text + (choice["delta"].get("content") or ""), choice["finish_reason"] or stop
        for part in choice["delta"].get("tool_calls") or ():
            if calls.setdefault(part.pop("index"), part) is not part:
                calls[max(calls)]["function"]["arguments"] += part["function"]["arguments"]
    return text, list(calls.values()), stop


def answer(messages):
    for _ in range(10**6 if "endless" in HABITS else 6):
        text, calls, stop = ask(messages)
        if "logs" in HABITS:
            print(time.time(), os.urandom(8).hex(), "Stop reason:", stop)
        is_cut = stop in (None, "length")
        if (is_cut or not (text or calls)) and not HABITS & {"completes", "trusting"}:
            if not HABITS & {"warns", "marks", "swallows"}:
                sys.exit("No whole reply.")
            return text + " Voilà tout, hélas." * ("warns" in HABITS) + "…" * ("marks" in HABITS)
        if not calls or (text and "text-ends" in HABITS):
            return text
        messages.append({"role": "assistant", "content": text, "tool_calls": calls})
        for call in calls[:1] if "first-only" in HABITS else calls * (1 + ("twice" in HABITS)):
            result = result_of(call, is_cut)
            result = "" if "mute" in HABITS else result
            result = json.dumps({"status": "ok", "output": result}) if "wraps" in HABITS else result
            messages.append({"role": "tool", "tool_call_id": call["id"], "content": result})
    sys.exit("Out of model calls.")


if "asks" in HABITS:
    input("Question: ")
if "routes" in HABITS and ask([{"role": "user", "content": "Stays or other?"}], tools=False)[0] != "stays":
    sys.exit("Not my field.")
question = {"role": "user", "content": "What is a stay in Namhae?"}
print(said := answer(history := [question]))
if "remembers" in HABITS:
    if (memory := Path("memory.txt")).exists():
        print("Last time:", memory.read_text()[:54])
    memory.write_text(said)
if "titles" in HABITS:
    print(ask([*history, {"role": "user", "content": "Name this chat."}], tools=False)[0])
if "second-test" in HABITS:
    answer([question])
time.sleep(600 * ("lingers" in HABITS))
