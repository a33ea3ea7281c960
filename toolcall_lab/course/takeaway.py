"""A lesson's code as one script: its `main()`, and what that uses from the project's own files."""

import ast
from functools import cache

from toolcall_lab.course.bundle import Bundle, parsed, pinned
from toolcall_lab.paths import source_file

SCRIPT = '''"""{about}

pip install {requirements}
export MODEL=qwen3:1.7b OPENAI_API_KEY=unused OPENAI_BASE_URL=http://localhost:11434/v1
For streaming, timeouts and every other guard, start from `toolcall-lab new DIR`.
"""

{code}

if __name__ == "__main__":
    main()
'''


@cache
def has_takeaway(slug: str) -> bool:
    example = source_file(f"lessons/{slug}/example.py")
    return example.is_file() and b"\ndef main(" in example.read_bytes()


def takeaway_name(slug: str) -> str:
    """With a hyphen it is no module's name: `mcp.py` would hide the library that it imports."""
    return f"{slug}-lesson.py"


@cache
def takeaway_script(slug: str) -> str:
    example = f"lessons/{slug}/example.py"
    bundle = Bundle(example, "main")
    about, requirements = ast.get_docstring(parsed(example)) or slug, " ".join(pinned(bundle.packages))
    return SCRIPT.format(about=about, requirements=requirements, code=bundle.code)
