"""The final project's code, as a learner gets it: each piece whole, so that it runs as pasted."""

from functools import cache

from toolcall_lab.course.bundle import Bundle

FIRST_ATTEMPT = "project/agent.py"
MOVED = dict.fromkeys(["tools.errors", "tools.pocket"], "order_tools")  # Where the learner's folder has them.


@cache
def whole_loop(slug: str, file: str = FIRST_ATTEMPT) -> str:
    """The function `ask` of one of the lesson's files, with all that it uses."""
    return Bundle(f"lessons/{slug}/{file}", "ask", moved=MOVED).code
