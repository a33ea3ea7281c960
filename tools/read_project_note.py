from typing import Annotated

from langchain_core.runnables import RunnableConfig
from langchain_core.tools import tool
from pydantic import Field

from tools.context import DATA_DIR, context_of
from tools.errors import Denied, NotFound
from tools.sheets import decode
from tools.strict import strict

NOTE_LIMIT = 6000


@strict
@tool
def read_project_note(
    filename: Annotated[
        str,
        Field(description="Such as sprint.md", min_length=1, max_length=60),
    ],
    config: RunnableConfig,
) -> str:
    """Read one .md or .txt file from the team's project notes folder."""
    context = context_of(config)
    name = filename.strip().lower()
    if "/" in name or "\\" in name or not name.endswith((".md", ".txt")):
        raise Denied(
            context.pick(
                en="Only .md and .txt files in the notes folder can be read.",
                ko="노트 폴더 안의 .md, .txt 파일만 읽을 수 있습니다.",
            )
        )
    # The model's text only picks from this list. It never becomes a path.
    folder = DATA_DIR / context.language / "notes"
    notes = {
        path.name.lower(): path
        for path in sorted(folder.iterdir())
        if path.is_file() and not path.is_symlink()
    }
    if name not in notes:
        names = ", ".join(notes)
        raise NotFound(
            context.pick(
                en=f"There is no note {name}. The notes are: {names}.",
                ko=f"{name} 노트는 없습니다. 노트 목록: {names}",
            )
        )
    text = decode(notes[name].read_bytes(), name).strip()
    if len(text) <= NOTE_LIMIT:
        return text
    return text[:NOTE_LIMIT] + context.pick(
        en=f"\n[Cut: the first {NOTE_LIMIT} of {len(text)} characters.]",
        ko=f"\n[잘림: 전체 {len(text)}자 중 처음 {NOTE_LIMIT}자입니다.]",
    )


read_project_note.metadata = {"needs_approval": False}
