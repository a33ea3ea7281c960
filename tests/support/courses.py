"""An instructor's folder, in one language."""

TOOL = '''from langchain_core.tools import tool

from toolcall_lab.loops.approval import safe


@safe
@tool
def count_stock(item: str) -> str:
    """Count one item."""
    return f"7 of {item}"
'''
LESSON = {
    "lesson.yaml": """title: Stock
part: Our warehouse
minutes: 5
questions:
  who:
    ask: Who counts?
    choices:
      model: {text: The model, why: It only asks.}
      code: {text: Your code, why: It runs the tool., right: true}
""",
    "en.md": """How many lamps are left?

::: predict who
::: run {slug}-run
::: schema count_stock
::: call count_stock item=desk
::: code example.py LIMIT
::: exercise
""",
    "scenarios.yaml": """{slug}-run:
  title: Count
  question: How many lamps?
  tools: [count_stock]
  replies:
    - calls: [{name: count_stock, arguments: {item: lamp}}]
    - text: "We have {results}."
  expect: {ending: answered, answer_has: [7 of lamp]}
""",
    "example.py": "from tools.stock import count_stock\n\nLIMIT = 3\n",
    "exercise/exercise.yaml": "title: Double\ntask: Double `n`.\nhints: [Multiply.]\n",
    "exercise/cases.yaml": "two: {title: Two, run: double(2), expect: '4', advice: Multiply.}\n",
    "exercise/starter.py": "def double(n):\n    return n\n",
    "exercise/solution.py": "def double(n):\n    return 2 * n\n",
}


def write_course(root, slug):
    """Returns the lesson's folder."""
    files = {f"lessons/{slug}/{name}": text.replace("{slug}", slug) for name, text in LESSON.items()}
    for name, text in (files | {"tools/stock.py": TOOL}).items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return root / "lessons" / slug
