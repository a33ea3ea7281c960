// An agent on Anthropic Messages, as a first attempt in JavaScript goes.
import { appendFileSync } from "node:fs";

const tools = [{ name: "add", input_schema: { type: "object", properties: { a: { type: "number" } }, required: ["a"] } }];
const functions = {
  add(args) {
    if (process.env.TOOLCALL_LAB_RAN) appendFileSync(process.env.TOOLCALL_LAB_RAN, JSON.stringify(args) + "\n");
    return `The sum is ${args.a + 1}.`;
  },
};
const messages = [{ role: "user", content: "Add." }];

for (let turn = 0; turn < 5; turn++) {
  const body = JSON.stringify({ model: "m", max_tokens: 99, tools, messages });
  const reply = await (await fetch(`${process.env.ANTHROPIC_BASE_URL}/v1/messages`, { method: "POST", body })).json();
  const calls = reply.content.filter((block) => block.type === "tool_use");
  if (!calls.length) {
    console.log(reply.content[0].text);
    break;
  }
  const results = calls.map(({ id, name, input }) => ({ type: "tool_result", tool_use_id: id, content: functions[name](input) }));
  messages.push({ role: "assistant", content: reply.content }, { role: "user", content: results });
}
