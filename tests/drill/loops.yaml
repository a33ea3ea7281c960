# Loops for the final project. Each follows the first attempt, so it has that one's imports and TOOLS.
# `fails` lists the rows that `toolcall-lab drill` does not pass on real Python. The page also fails `in_the_page`.
flat:
  fails: []
  code: |
    from langchain_core.messages import ToolMessage
    def ask(model, question):
        bound = model.bind_tools([lookup_order_status, cancel_order])
        messages = [HumanMessage(content=question)]
        steps = 0
        while steps < 10:
            steps += 1
            reply = bound.invoke(messages)
            why = reply.response_metadata.get("finish_reason")
            if why not in ("stop", "tool_calls"):
                raise RuntimeError(f"cut off: {why}")
            messages.append(reply)
            if not reply.tool_calls and not reply.invalid_tool_calls:
                if not reply.content:
                    raise RuntimeError("empty")
                return reply.content
            for bad in reply.invalid_tool_calls:
                messages.append(ToolMessage(f"Bad JSON: {bad['error']}", tool_call_id=bad["id"]))
            for call in reply.tool_calls:
                try:
                    result = TOOLS[call["name"]].invoke(call["args"])
                except Exception as e:
                    result = f"{type(e).__name__}: {e}"
                messages.append(ToolMessage(content=str(result), tool_call_id=call["id"]))
        raise RuntimeError("too many steps")
dicts-and-warnings:
  fails: []
  code: |
    import itertools, logging
    log = logging.getLogger(__name__)
    def run(call):
        tool = TOOLS.get(call["name"])
        if tool is None or isinstance(call["args"], str):
            return "Unknown tool or broken arguments. Tools: " + ", ".join(sorted(TOOLS))
        try:
            return tool.invoke(call).content
        except Exception:
            log.exception("tool failed")
            return "The tool failed."
    def ask(model, question):
        history = [("system", "You work at an order desk."), {"role": "user", "content": question}]
        for turn in itertools.count(1):
            if turn > 6:
                return "Sorry, I gave up after six turns."
            reply = model.bind_tools(TOOLS.values()).invoke(history)
            if reply.response_metadata.get("finish_reason") not in {"stop", "tool_calls"}:
                return "Sorry, the reply was cut off."
            calls = reply.tool_calls + reply.invalid_tool_calls
            if not calls:
                return reply.text.strip() or "Sorry, the model said nothing."
            history += [reply, *({"role": "tool", "content": run(c), "tool_call_id": c["id"]} for c in calls)]
a-class:
  fails: []
  code: |
    import sys
    from dataclasses import dataclass, field
    from langchain_core.messages import AIMessage, SystemMessage, ToolMessage
    from openai import BadRequestError
    from order_tools import Denied, NotFound
    from pydantic import ValidationError
    class NoAnswer(Exception):
        pass
    @dataclass
    class Agent:
        model: BaseChatModel
        messages: list = field(default_factory=lambda: [SystemMessage("Be brief.")])
        @property
        def waiting(self):
            return next(m.tool_calls + m.invalid_tool_calls for m in reversed(self.messages))
        def think(self):
            reply = self.model.invoke(self.messages)
            assert isinstance(reply, AIMessage)
            match reply.response_metadata:
                case {"finish_reason": "stop" | "tool_calls"}:
                    self.messages.append(reply)
                case _:
                    raise NoAnswer("not whole")
        def act(self, call):
            if call["type"] == "invalid_tool_call":
                text = "Not JSON."
            else:
                try:
                    return TOOLS[call["name"]].invoke(call)
                except KeyError:
                    text = "No such tool."
                except (ValidationError, NotFound, Denied) as error:
                    text = str(error)
                except RuntimeError:
                    text = "It failed."
            return ToolMessage(text, tool_call_id=call["id"], status="error")
    def ask(model, question):
        agent = Agent(model.bind_tools(list(TOOLS.values())))
        agent.messages.append(HumanMessage(question))
        try:
            for _ in range(20):
                agent.think()
                if not agent.waiting:
                    break
                agent.messages.extend([*map(agent.act, agent.waiting)])
            else:
                raise NoAnswer("no end")
        except (NoAnswer, BadRequestError) as error:
            print(f"No answer: {error}", file=sys.stderr)
            sys.exit(1)
        return agent.messages[-1].text or sys.exit("Nothing was said.")
recursive-and-asks-again:
  fails: []
  code: |
    import time
    from langchain.messages import ToolMessage
    def whole(model, messages):
        for attempt in range(3):
            reply = model.invoke(messages)
            done = reply.response_metadata.get("finish_reason") in ("stop", "tool_calls")
            if done and any([reply.text, reply.tool_calls, reply.invalid_tool_calls]):
                return reply
            time.sleep(0.01 * 2**attempt)
        raise SystemExit(2)
    def result(call):
        try:
            if "error" in call:
                raise ValueError("not JSON")
            return TOOLS[call["name"]].invoke(call)
        except Exception as error:
            return ToolMessage(repr(error), tool_call_id=call["id"], name=call["name"])
    def step(model, messages, left):
        if not left:
            raise TimeoutError("out of steps")
        reply = whole(model, messages)
        if calls := [*reply.invalid_tool_calls, *reply.tool_calls]:
            return step(model, [*messages, reply, *map(result, calls)], left - 1)
        return reply.text
    def ask(model, question):
        return step(model.bind_tools([*TOOLS.values()], parallel_tool_calls=True), [question], 5)
hides-every-failure:
  fails: [invalid-arguments, unknown-tool, broken-json, tool-raises, cut-off-call, dropped-stream, cut-off-answer, refusal, empty-answer, context-full]
  in_the_page: [endless-loop]
  code: |
    from langchain_core.messages import ToolMessage
    def ask(model, question):
        messages = [HumanMessage(question)]
        for _ in range(8):
            try:
                reply = model.bind_tools(list(TOOLS.values())).invoke(messages)
            except Exception:
                continue
            messages.append(reply)
            if not reply.tool_calls:
                return reply.text
            for call in reply.tool_calls:
                try:
                    text = TOOLS[call["name"]].invoke(call["args"])
                except Exception:
                    text = ""
                messages.append(ToolMessage(text, tool_call_id=call["id"]))
skips-the-schema-and-old-ids:
  fails: [invalid-arguments, dropped-stream, reused-id]
  code: |
    from langchain_core.messages import ToolMessage
    def ask(model, question):
        messages, seen = [HumanMessage(question)], set()
        for _ in range(8):
            reply = model.bind_tools(list(TOOLS.values())).invoke(messages)
            calls = reply.tool_calls + reply.invalid_tool_calls
            if reply.response_metadata.get("finish_reason") == "length" or not (calls or reply.text):
                raise ValueError("No answer.")
            if not calls:
                return reply.text
            messages.append(reply)
            for call in (call for call in calls if call["id"] not in seen):
                seen.add(call["id"])
                try:
                    text = TOOLS[call["name"]].func(**call["args"])
                except Exception as error:
                    text = f"Failed: {type(error).__name__}"
                messages.append(ToolMessage(text, tool_call_id=call["id"]))
        raise ValueError("No end.")
trims-and-never-gives-up:
  fails: [refusal, empty-answer, endless-loop, long-history]
  code: |
    from langchain_core.messages import ToolMessage
    def ask(model, question):
        messages = []
        while True:
            reply = model.bind_tools(list(TOOLS.values())).invoke([HumanMessage(question), *messages[-6:]])
            calls = reply.tool_calls + reply.invalid_tool_calls
            if reply.response_metadata.get("finish_reason") not in ("stop", "tool_calls"):
                raise SystemExit("Cut off.")
            if calls:
                messages.append(reply)
            elif reply.text:
                return reply.text
            for call in calls:
                try:
                    messages.append(TOOLS[call["name"]].invoke({**call, "args": dict(call["args"])}))
                except Exception:
                    messages.append(ToolMessage("It failed.", tool_call_id=call["id"]))
exits-as-if-all-were-well:
  fails: [unknown-tool, invalid-arguments, broken-json, tool-raises, cut-off-call, dropped-stream, refusal, empty-answer]
  in_the_page: [endless-loop]
  code: |
    import sys
    def ask(model, question):
        messages = [HumanMessage(question)]
        for _ in range(8):
            messages.append(reply := model.bind_tools(list(TOOLS.values())).invoke(messages))
            if reply.response_metadata.get("finish_reason") not in ("stop", "tool_calls"):
                sys.exit(0)
            if not reply.tool_calls:
                return reply.text or sys.exit()
            messages += [TOOLS[call["name"]].invoke(call) for call in reply.tool_calls]
