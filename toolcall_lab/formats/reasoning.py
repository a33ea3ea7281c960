"""Reasoning that a server left in a reply's text."""

import re

TAG = r"(?:\w+:)?(?:think|thinking|thought|reasoning)"
OPENING = re.compile(
    rf"\s*(?:<{TAG}>|\[THINK\]|◁think▷|<\|(?:begin_of_thought|START_THINKING)\|>|<\|channel>thought)"
)
CLOSING = re.compile(
    rf"(?<![`'\"])(?:</{TAG}>|\[/THINK\]|◁/think▷|<\|(?:end_of_thought|END_THINKING)\|>|<channel\|>)(?!`)"
)
# gpt-oss writes channels. A call has a channel of its own, which stays in the text to be noticed there.
ANALYSIS = re.compile(
    r"(?:<\|start\|>assistant)?<\|channel\|>analysis<\|message\|>(.*?)(?:<\|end\|>|(?=<\|start\|>)|\Z)",
    re.DOTALL,
)
FINAL = re.compile(
    r"(?:<\|start\|>assistant)?<\|channel\|>final[^<]{0,20}(?:<\|constrain\|>\w+)?<\|message\|>"
)
END_OF_TURN = re.compile(r"<\|(?:return|end|im_end|eot_id|endoftext)\|>\s*\Z")


def split_reasoning(text: str) -> tuple[str, str]:
    """The reasoning, and the rest."""
    if final := FINAL.search(text):
        before = text[: final.start()]
        return ANALYSIS.sub(r"\1", before).strip(), END_OF_TURN.sub("", text[final.end() :]).strip()
    if thoughts := ANALYSIS.findall(text):
        return "\n".join(thoughts).strip(), ANALYSIS.sub("", text).strip()
    reasoning: list[str] = []
    while (opening := OPENING.match(text)) or not reasoning:
        start = opening.end() if opening else 0
        closing = CLOSING.search(text, start)
        # A template may open the reasoning itself. A pair of tags further in belongs to the answer.
        if not opening and (not closing or re.search(f"<{TAG}>", text[: closing.start()])):
            break
        reasoning.append(text[start : closing.start() if closing else None].strip())
        text = text[closing.end() :].lstrip() if closing else ""
    return "\n".join(reasoning), text
