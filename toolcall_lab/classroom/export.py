"""The class's progress as a spreadsheet."""

from datetime import UTC, datetime

from toolcall_lab.classroom.instructor import roster
from toolcall_lab.classroom.records import Syllabus
from toolcall_lab.classroom.store import Store
from toolcall_lab.spreadsheet import csv_file


def export_csv(store: Store, token: str, syllabus: Syllabus) -> bytes:
    """For the instructor: a row for each member, and columns for each lesson."""
    members = roster(store, token, syllabus)
    answered = sorted({tuple(key.split("/", 1)) for member in members for key in member.answers})
    questions = {lesson: [asked for slug, asked in answered if slug == lesson] for lesson in syllabus}

    header = ["nickname", "last_seen_utc", "current_lesson", "lessons_completed", "tokens_spent"]
    for lesson in syllabus:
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
        for lesson in syllabus:
            row.append("yes" if lesson in member.completed else "")
            row.append("passed" if lesson in member.passed else "stuck" if lesson in member.stuck else "")
            row += [member.answers.get(f"{lesson}/{question}", "") for question in questions[lesson]]
        rows.append(row)

    return csv_file(rows)
