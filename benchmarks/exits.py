"""Counts the clean exits of `watch` or `drill`, several at once, so that they are one another's load."""

import argparse
import os
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from tempfile import TemporaryDirectory

from tests.support.model_server import ModelServer, reply_to

AGENT = """
import http.client, json, os, urllib.parse
url = urllib.parse.urlsplit(os.environ["OPENAI_BASE_URL"])
server, messages = http.client.HTTPConnection(url.netloc), [{"role": "user", "content": "Hi"}]
def look(): return "Seen."
while True:
    body = {"model": "m", "messages": messages, "tools": [{"type": "function", "function": {"name": "look"}}]}
    server.request("POST", url.path + "/chat/completions", json.dumps(body))
    messages.append(reply := json.load(server.getresponse())["choices"][0]["message"])
    if not reply.get("tool_calls"):
        break
    messages.append({"role": "tool", "tool_call_id": reply["tool_calls"][0]["id"], "content": look()})
"""
COMMANDS = {"watch": ["watch", "--json"], "drill": ["drill", "--json", "--tool=look", "--only=one-call"]}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=COMMANDS)
    parser.add_argument("--runs", type=int, default=300)
    parser.add_argument("--at-once", type=int, default=2 * (os.cpu_count() or 1))
    options = parser.parse_args()
    words = [sys.executable, "-X", "faulthandler", "-m", "toolcall_lab", *COMMANDS[options.command]]
    with ModelServer(lambda body: reply_to(body, "Hello.")) as server, TemporaryDirectory() as home:
        variables = os.environ | {"OPENAI_BASE_URL": server.url, "TOOLCALL_LAB_HOME": home}

        def run(number: int) -> int:
            agent = [sys.executable, "-c", AGENT]
            done = subprocess.run([*words, "--", *agent], env=variables, capture_output=True, text=True)
            if done.returncode:
                print(f"Run {number} ended with {done.returncode}:\n{done.stderr[-2000:]}", flush=True)
            return done.returncode

        with ThreadPoolExecutor(options.at_once) as pool:
            statuses = Counter(pool.map(run, range(options.runs)))
    print(f"{statuses[0]} clean exits in {options.runs} runs of {options.command}")
    return int(statuses[0] < options.runs)


if __name__ == "__main__":
    sys.exit(main())
