"""The class's progress as a spreadsheet."""

from collections.abc import Collection, Mapping
from datetime import UTC, datetime

from sqlalchemy import update

from toolcall_lab.classroom.instructor import of_members, roster
from toolcall_lab.classroom.membership import require_class, require_instructor
from toolcall_lab.classroom.records import Demands, Syllabus
from toolcall_lab.classroom.store import Store
from toolcall_lab.classroom.tables import answers, classes, lesson_work
from toolcall_lab.spreadsheet import csv_file


def remember_syllabus(store: Store, syllabus: Syllabus) -> None:
    """So that a later start with fewer lessons still exports these, and knows who completed them."""
    offered = {lesson: [list(each.questions), each.has_exercise] for lesson, each in syllabus.items()}
    with store.write() as db:
        db.execute(update(classes).values(syllabus=(require_class(db).syllabus or {}) | offered))


def export_csv(
    store: Store, token: str, syllabus: Syllabus, right: Mapping[str, Collection[str]] | None = None
) -> bytes:
    """For the instructor: a row for each member, and columns for each lesson that is or was offered."""
    with store.read() as db:
        require_instructor(db, token)
        earlier = require_class(db).syllabus or {}
        worked_on = {
            lesson
            for table in (answers, lesson_work)
            for lesson in db.scalars(of_members(table).with_only_columns(table.c.lesson).distinct())
        }
    known = {**syllabus, **{slug: Demands(*each) for slug, each in earlier.items() if slug not in syllabus}}
    lessons = known | {slug: Demands([]) for slug in sorted(worked_on - known.keys())}
    members = roster(store, token, lessons)
    answered = sorted({name for member in members for name in member.answers})
    late = {name for member in members for name in member.late}

    columns: dict[str, list[str]] = {
        "nickname": [member.nickname for member in members],
        "last_seen_utc": [f"{datetime.fromtimestamp(m.last_seen, UTC):%Y-%m-%d %H:%M:%S}" for m in members],
        "current_lesson": [member.lesson or "" for member in members],
        "lessons_completed": [str(len(member.completed & known.keys())) for member in members],
        "tokens_spent": [str(member.tokens_spent) for member in members],
    }
    for slug in lessons:
        otherwise = "" if slug in known else "unknown"
        columns[f"{slug} completed"] = ["yes" if slug in m.completed else otherwise for m in members]
        columns[f"{slug} exercise"] = [
            "passed" if slug in m.passed else "stuck" if slug in m.stuck else "" for m in members
        ]
        for name in (name for name in answered if name.startswith(f"{slug}/")):
            columns[name] = ["" if name in m.late else m.answers.get(name, "") for m in members]
            if key := (right or {}).get(name):
                columns[f"{name} right"] = [
                    given and ("yes" if given in key else "no") for given in columns[name]
                ]
            if name in late:
                columns[f"{name} after reveal"] = [m.answers[name] if name in m.late else "" for m in members]
    return csv_file([columns, *zip(*columns.values(), strict=True)])
