"""The class's progress as a spreadsheet."""

from collections.abc import Sequence
from datetime import UTC, datetime

from toolcall_lab.classroom.instructor import of_members, roster
from toolcall_lab.classroom.store import Store
from toolcall_lab.classroom.tables import answers
from toolcall_lab.spreadsheet import csv_file


def export_csv(store: Store, token: str, lessons: Sequence[str]) -> bytes:
    """For the instructor: a row for each member, with the columns of `lessons` in the order given."""
    members = roster(store, token)
    with store.read() as db:
        chosen = {
            (row.learner_id, row.lesson, row.question): row.choice for row in db.execute(of_members(answers))
        }
    questions = {lesson: sorted({asked for _, slug, asked in chosen if slug == lesson}) for lesson in lessons}

    header = ["nickname", "last_seen_utc", "current_lesson", "lessons_completed", "tokens_spent"]
    for lesson in lessons:
        header += [f"{lesson} completed", f"{lesson} exercise", *(f"{lesson}/{q}" for q in questions[lesson])]
    rows = [header]
    for member in members:
        seen = f"{datetime.fromtimestamp(member.last_seen, UTC):%Y-%m-%d %H:%M:%S}"
        row = [
            member.nickname,
            seen,
            member.lesson or "",
            str(len(member.completed)),
            str(member.tokens_spent),
        ]
        for lesson in lessons:
            row.append("yes" if lesson in member.completed else "")
            row.append("passed" if lesson in member.passed else "stuck" if lesson in member.stuck else "")
            row += [chosen.get((member.id, lesson, question), "") for question in questions[lesson]]
        rows.append(row)

    return csv_file(rows)
