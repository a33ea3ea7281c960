from sqlalchemy import event

from toolcall_lab.classroom import room as rooms
from toolcall_lab.classroom.errors import StoreError
from toolcall_lab.classroom.instructor import count_answers, count_members, hold_answer, invite
from toolcall_lab.classroom.membership import load_seat
from toolcall_lab.classroom.progress import save_answer


def test_the_room_agrees_with_each_seat(store, room):
    hold_answer(store, "teacher", "why-tools", "no-tool")
    invite(store, "teacher", "why-tools", {"step": "2"})
    everyone = rooms.load_room(store)
    for token in ("teacher", "ann", "bob", "stranger"):
        assert everyone.seat(token) == load_seat(store, token)


def test_many_pages_share_one_read_and_outlast_a_failure(store, room, monkeypatch):
    monkeypatch.setattr(rooms, "FRESH_SECONDS", 1000)
    failures, connections = [], []

    def open_or_fail():
        if failures:
            raise failures[0]
        return store

    cache = rooms.RoomCache(open_or_fail)
    event.listen(store.engine, "engine_connect", connections.append)
    assert all(cache.get().seat("ann") for _ in range(100))
    assert len(connections) == 1

    hold_answer(store, "teacher", "why-tools", "no-tool")
    cache.refresh()
    failures.append(StoreError("unreachable"))
    cache.refresh()
    assert cache.get().seat("ann").held == {"why-tools/no-tool"}


def test_only_members_are_counted_and_only_for_the_instructor(store, room, refused):
    for token, lesson in (("ann", "one"), ("bob", "two"), ("stranger", "one")):
        save_answer(store, token, lesson, "question", "choice")
    assert count_members(store, "teacher") == 2
    assert (count_answers(store, "teacher"), count_answers(store, "teacher", "one")) == (2, 1)
    for count in (count_members, count_answers):
        with refused("not_instructor"):
            count(store, "ann")
