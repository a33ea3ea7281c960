"""What would give a question's answer away. Only the order of the course decides, never a likeness."""

from collections.abc import Collection

from toolcall_lab.course.lessons import Lesson, load_lessons, walk


def positions(lesson: Lesson) -> dict[str, int]:
    """Of each question's block."""
    return {b.names[0]: at for at, b in enumerate(lesson.blocks) if b.kind in ("predict", "check")}


def runs_before(lesson: Lesson, question: str) -> set[str]:
    """The scenarios that the course shows on its way to the question."""
    earlier = [*load_lessons(lesson.language).values()][: lesson.number - 1]
    above = walk(lesson.blocks[: positions(lesson).get(question)])
    return {name for each in earlier for name in each.scenarios} | {
        name for block in above if block.kind == "run" for name in block.names
    }


def telling_runs(lesson: Lesson, question: str) -> set[str]:
    """The question's own run, and the lesson's later ones that no other question is about."""
    predicted = lesson.predicted_runs
    later = set(lesson.scenarios).difference(runs_before(lesson, question), *predicted.values())
    return later.union(predicted.get(question, ()))


def blocks_held_back(lesson: Lesson, held: Collection[str], wanted: Collection[str]) -> set[int]:
    """All that follows a held question, but for the held and the wanted questions, each with its run."""
    blocks, asked = lesson.blocks, positions(lesson)
    first = min((at for name, at in asked.items() if name in held), default=len(blocks))
    hidden = set(range(first, len(blocks)))
    for name, at in asked.items():
        if name in held or name in wanted:
            runs = (later for later in range(at, len(blocks)) if blocks[later].kind == "run")
            run = next(runs, at) if name in lesson.predicted_runs else at
            hidden -= set(range(at, run + 1)) if at == first else {at, run}
    return hidden
