import codecs
import csv
import inspect
import itertools

from sqlalchemy import func, select, update

from toolcall_lab.classroom import instructor, progress
from toolcall_lab.classroom.export import export_csv
from toolcall_lab.classroom.hosting import open_class
from toolcall_lab.classroom.membership import join_class, load_seat
from toolcall_lab.classroom.records import Demands, Invitation
from toolcall_lab.classroom.tables import lesson_work, metadata
from toolcall_lab.classroom.transfer import make_transfer_code, use_transfer_code


def test_every_operation_refuses_learners_and_strangers(store, room, refused):
    samples = {"lesson": "a", "question": "q", "page": "a", "query": {}, "member_id": 1, "syllabus": {}}
    samples["stage"] = "revealed"
    operations = [
        (function, inspect.getfullargspec(function).args)
        for _, function in inspect.getmembers(instructor, inspect.isfunction)
        if function.__module__ == instructor.__name__ and function is not instructor.sign_in
    ]
    operations = [(function, names[2:]) for function, names in operations if names[0] == "store"]
    assert len(operations) >= 10
    for function, names in [*operations, (export_csv, ["syllabus"])]:
        for token in ("ann", "stranger", ""):
            with refused("not_instructor"):
                function(store, token, *(samples[name] for name in names))
    assert instructor.class_codes(store, "teacher").link_code == room.link_code


def test_the_roster_shows_who_is_where_and_who_is_stuck(store, room, advance):
    progress.note_visit(store, "outsider", "loop")
    progress.note_visit(store, "ann", "loop")
    advance(60)
    for token in ("ann", "bob") * 3:
        progress.record_attempt(store, token, "loop", passed=False)
    progress.record_attempt(store, "ann", "graph", passed=False)
    progress.record_attempt(store, "bob", "loop", passed=True)
    ann, bob = instructor.roster(store, "teacher", {})
    assert (ann.nickname, ann.lesson, ann.last_seen, ann.stuck) == ("Ann", "loop", store.now(), {"loop": 3})
    assert (bob.stuck, bob.passed) == ({}, {"loop"})

    instructor.remove_member(store, "teacher", bob.id)
    assert instructor.roster(store, "teacher", {}) == [ann]
    assert progress.load_progress(store, "bob").passed == {"loop"}


def test_the_learner_the_roster_and_the_export_agree_on_what_is_complete(store, room):
    """One lesson for each mix of what it asks and what the learner has done."""
    syllabus, expected = {}, set()
    for number, mix in enumerate(itertools.product([0, 2], [False, True], [0, 1, 2], [None, False, True])):
        (asked, has_exercise, answered, passed), lesson = mix, f"lesson-{number}"
        syllabus[lesson] = Demands(["q", "r"][:asked], has_exercise)
        for question in ["q", "r"][:answered]:
            progress.save_answer(store, "ann", lesson, question, "a")
        if passed is not None:
            progress.record_attempt(store, "ann", lesson, passed)
        if answered >= asked and (passed if has_exercise else asked):
            expected.add(lesson)
    for lesson in ("by-an-earlier-rule", "since-removed"):
        progress.save_code(store, "ann", lesson, "pass")
        with store.write() as db:
            db.execute(update(lesson_work).filter_by(lesson=lesson).values(completed=True))
    syllabus["by-an-earlier-rule"] = Demands(["q"], has_exercise=True)
    expected.add("by-an-earlier-rule")

    ann, bob = instructor.roster(store, "teacher", syllabus)
    row = next(csv.DictReader(export_csv(store, "teacher", syllabus).decode("utf-8-sig").splitlines()))
    assert progress.load_progress(store, "ann").completed(syllabus) == ann.completed == expected
    assert {lesson for lesson in syllabus if row[f"{lesson} completed"] == "yes"} == expected
    assert (row["lessons_completed"], bob.completed) == ("8", set())


def test_a_prediction_is_counted_while_held_and_then_revealed(store, room):
    for _ in range(2):
        instructor.hold_answer(store, "teacher", "loop", "q")
    for token, question, choice in [
        ("ann", "q", "a"),
        ("bob", "q", "a"),
        ("bob", "r", "b"),
        ("outsider", "q", "b"),
    ]:
        progress.save_answer(store, token, "loop", question, choice)
    assert instructor.prediction_split(store, "teacher", "loop", "q") == {"a": 2}
    assert load_seat(store, "ann").held == {"loop/q"}
    instructor.reveal_answer(store, "teacher", "loop", "q")
    assert load_seat(store, "ann").held == set()


def test_each_invitation_has_a_new_number(store, room, refused):
    instructor.invite(store, "teacher", "loop", {"step": "2"})
    instructor.withdraw_invitation(store, "teacher")
    assert load_seat(store, "ann").invitation is None
    instructor.invite(store, "teacher", "loop", {"q": "주문"})
    with refused("too_long"):
        instructor.invite(store, "teacher", "loop", {"q": "x" * 501})
    assert load_seat(store, "ann").invitation == Invitation(2, "loop", {"q": "주문"})


def test_the_export_says_whose_prediction_was_right(store, room):
    progress.save_answer(store, "ann", "loop", "q", "no")
    progress.save_answer(store, "ann", "loop", "r", "yes")
    key = {"loop/q": ["no"], "loop/r": ["no"]}
    exported = export_csv(store, "teacher", {"loop": Demands(["q", "r"])}, key)
    rows = csv.DictReader(exported.decode("utf-8-sig").splitlines())
    assert [(row["loop/q right"], row["loop/r right"]) for row in rows] == [("yes", "no"), ("", "")]


def test_the_export_keeps_korean_and_defuses_formulas(store, room):
    for nickname in ("김민지", "=1+1", "＝2", "@a", "-3", "x;=4", 'a,"b"'):
        join_class(store, nickname, room.code, nickname, address=None)
    progress.save_answer(store, "김민지", "loop", "q", "+b")
    progress.record_attempt(store, "김민지", "loop", passed=True)
    progress.save_answer(store, "김민지", "intro", "q", "a")
    exported = export_csv(store, "teacher", {"intro": Demands(["q"]), "loop": Demands(["q", "r"])})
    assert exported.startswith(codecs.BOM_UTF8)
    rows = {row["nickname"]: row for row in csv.DictReader(exported.decode("utf-8-sig").splitlines())}
    assert set(rows) == {"Ann", "Bob", "김민지", "'=1+1", "'＝2", "'@a", "'-3", "x;'=4", 'a,"b"'}
    assert [rows["김민지"][name] for name in ("intro completed", "loop exercise", "loop/q")] == [
        "yes",
        "passed",
        "'+b",
    ]


def test_deleting_the_class_leaves_only_those_who_were_never_in_it(store, room):
    for token in ("ann", "outsider"):
        progress.save_answer(store, token, "loop", "q", "a")
        progress.save_code(store, token, "loop", "pass")
    instructor.hold_answer(store, "teacher", "loop", "q")
    progress.save_answer(store, "phone", "loop", "r", "b")
    use_transfer_code(store, "phone", make_transfer_code(store, "ann"), address=None)
    instructor.delete_class(store, "teacher")
    with store.read() as db:
        rows = {
            name: db.scalar(select(func.count()).select_from(table))
            for name, table in metadata.tables.items()
        }
    assert {name: n for name, n in rows.items() if n} == {
        "learners": 1,
        "browsers": 1,
        "answers": 1,
        "lesson_work": 1,
    }
    assert progress.load_progress(store, "outsider").code == {"loop": "pass"}
    assert open_class(store).link_code != room.link_code
    assert load_seat(store, "teacher") is load_seat(store, "ann") is None
