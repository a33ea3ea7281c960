import pytest

from toolcall_lab.classroom import instructor
from toolcall_lab.classroom.budget import load_budgets, reserve, settle
from toolcall_lab.classroom.hosting import open_class, set_budgets
from toolcall_lab.classroom.membership import join_class
from toolcall_lab.classroom.progress import reset_progress
from toolcall_lab.classroom.transfer import make_transfer_code, use_transfer_code


@pytest.fixture(autouse=True)
def budgets(store, room):
    set_budgets(store, per_learner=1000, per_class=1500)


def spent(store, token):
    budgets = load_budgets(store, token)
    return budgets.learner.spent, budgets.whole_class.spent


def test_settling_corrects_the_charge_once(store):
    for used, total in [(120, 120), (None, 320), (-5, 520), (250, 770)]:
        reservation = reserve(store, "ann", 200)
        settle(store, reservation, used)
        settle(store, reservation, 0)
        assert spent(store, "ann") == (total, total)


def test_a_refusal_names_the_budget_and_charges_neither(store, refused):
    reserve(store, "ann", 900)
    with refused("learner_budget"):
        reserve(store, "ann", 101)
    with refused("class_budget"):
        reserve(store, "bob", 601)
    with refused("not_joined"):
        reserve(store, "stranger", 1)
    assert spent(store, "bob") == (0, 900)


def test_the_instructor_draws_on_the_class_budget_alone(store):
    settle(store, reserve(store, "teacher", 1500), 1200)
    assert spent(store, "ann") == (0, 1200)


def test_threads_cannot_overspend(store, together):
    assert together(16, lambda _: reserve(store, "ann", 100)).count("learner_budget") == 6
    assert together(16, lambda _: reserve(store, "bob", 100)).count("class_budget") == 11


def test_processes_that_die_before_settling_cannot_overspend(store, url, in_processes):
    script = """
        import os
        from toolcall_lab.classroom.budget import Refused, reserve
        try:
            while True:
                print(reserve(open_store(url), "ann", 10), flush=True)
        except Refused:
            os._exit(0)
    """
    granted = " ".join(in_processes(2, url, script)).split()
    assert len(granted) == len(set(granted)) == 100
    assert spent(store, "ann") == (1000, 1000)


def test_nothing_refills_a_budget(store, room):
    reserve(store, "ann", 1000)
    reset_progress(store, "ann")
    use_transfer_code(store, "ann", make_transfer_code(store, "fresh"), address=None)
    instructor.remove_member(store, "teacher", instructor.roster(store, "teacher", {})[0].id)
    join_class(store, "ann", room.code, "Someone else", address=None)
    use_transfer_code(store, "phone", make_transfer_code(store, "ann"), address=None)
    open_class(store)
    set_budgets(store, per_learner=1000, per_class=1500)
    assert spent(store, "ann") == spent(store, "phone") == (1000, 1000)


def test_a_deleted_class_refunds_nothing_to_the_next(store):
    stale = reserve(store, "ann", 500)
    instructor.delete_class(store, "teacher")
    join_class(store, "ann", open_class(store).code, "Ann", address=None)
    assert load_budgets(store, "ann").whole_class.left == 0
    set_budgets(store, per_learner=1000, per_class=1000)
    reserve(store, "ann", 300)
    settle(store, stale, 0)
    assert spent(store, "ann") == (300, 300)
