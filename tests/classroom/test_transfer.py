from toolcall_lab.classroom import progress
from toolcall_lab.classroom.instructor import roster
from toolcall_lab.classroom.membership import load_seat
from toolcall_lab.classroom.progress import load_progress
from toolcall_lab.classroom.records import Demands, Progress
from toolcall_lab.classroom.transfer import (
    can_undo_transfer,
    make_transfer_code,
    undo_transfer,
    use_transfer_code,
)


def transfer(store, source, target):
    use_transfer_code(store, target, make_transfer_code(store, source).lower(), address=None)


def test_both_browsers_become_one_learner_and_the_old_work_can_be_had_back(store, room):
    for token in ("ann", "phone"):
        progress.save_code(store, token, "loop", f"# {token}")
        progress.save_answer(store, token, "loop", "q", token)
    progress.save_answer(store, "phone", "intro", "q", "a")
    progress.record_attempt(store, "phone", "loop", passed=True)
    progress.reach_milestone(store, "phone", "intro")
    before = load_progress(store, "phone")

    transfer(store, "ann", "phone")
    progress.note_visit(store, "phone", "graph")
    merged = Progress(
        {"loop/q": "ann", "intro/q": "a"}, {"loop": "# ann"}, {"loop"}, set(), "graph", {"intro"}
    )
    assert load_progress(store, "ann") == load_progress(store, "phone") == merged
    assert load_seat(store, "phone").nickname == "Ann"
    assert can_undo_transfer(store, "phone")

    undo_transfer(store, "phone")
    assert load_progress(store, "phone") == before
    assert not can_undo_transfer(store, "phone")


def test_borrowing_a_classmates_browser_mixes_no_work(store, room):
    progress.reach_milestone(store, "bob", "intro")
    transfer(store, "ann", "bob")
    assert load_progress(store, "bob") == Progress()
    undo_transfer(store, "bob")
    assert (load_seat(store, "bob").nickname, load_progress(store, "bob").milestones) == ("Bob", {"intro"})


def test_a_member_who_brings_work_from_home_keeps_their_seat(store, room):
    progress.reach_milestone(store, "home", "intro")
    transfer(store, "home", "ann")
    assert (load_seat(store, "ann").nickname, load_progress(store, "ann").milestones) == ("Ann", {"intro"})
    progress.record_attempt(store, "home", "loop", passed=True)
    assert [member.passed for member in roster(store, "teacher", {})] == [{"loop"}, set()]
    undo_transfer(store, "ann")
    assert (load_seat(store, "ann").nickname, load_seat(store, "home")) == ("Ann", None)


def test_a_code_does_not_carry_the_instructors_rights(store, room):
    transfer(store, "teacher", "phone")
    assert load_seat(store, "phone") is None


def test_a_new_code_retires_the_last(store, refused):
    old = make_transfer_code(store, "ann")
    make_transfer_code(store, "ann")
    with refused("wrong_transfer_code"):
        use_transfer_code(store, "phone", old, address=None)


def test_answers_from_two_browsers_complete_a_lesson(store, room):
    syllabus = {"loop": Demands(["q", "r"]), "intro": Demands(["q"]), "reading": Demands([])}
    progress.save_answer(store, "ann", "loop", "q", "a")
    progress.save_answer(store, "phone", "loop", "r", "b")
    transfer(store, "ann", "phone")
    assert load_progress(store, "phone").completed(syllabus) == {"loop"}
    assert [member.completed for member in roster(store, "teacher", syllabus)] == [{"loop"}, set()]
