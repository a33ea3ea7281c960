from langchain_core.tools import tool

from tools.errors import Denied, NotFound


@tool
def read_note(name: str) -> str:
    """Read a note."""
    if name == "lost.md":
        raise NotFound("No note is called lost.md")
    if name.startswith(".."):
        raise Denied("That is outside the folder")
    if name == "broken.md":
        raise KeyError("password=tulip")
    if name == "slow.md":
        raise TimeoutError("password=tulip")
    return "Ship on Friday"


@tool
def list_folders() -> str:
    """List the folders."""
    return "notes"


tools = {"read_note": read_note, "list_folders": list_folders}


def read(name):
    return {"name": "read_note", "args": {"name": name}, "id": "c1", "type": "tool_call"}


def call(name, id, **args):
    return {"name": name, "args": args, "id": id, "type": "tool_call"}
