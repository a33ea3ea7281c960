import re
import unicodedata
from collections import Counter

import pytest
from sqlalchemy import select

from toolcall_lab.classroom import guesses, membership
from toolcall_lab.classroom.hosting import open_class
from toolcall_lab.classroom.instructor import sign_in, sign_out
from toolcall_lab.classroom.membership import join_class, load_seat
from toolcall_lab.classroom.tables import classes
from toolcall_lab.classroom.transfer import use_transfer_code

ROOM = "192.0.2.1"


def test_a_restart_keeps_the_class_and_cannot_show_the_passcode(store, room):
    assert re.fullmatch(r"[^01ILO]{3}-[^01ILO]{3}", room.code)
    again = open_class(store)
    assert (again.code, again.link_code, again.new_passcode) == (room.code, room.link_code, None)
    assert (room.resumed, again.resumed) == (False, True)
    assert load_seat(store, "teacher").is_instructor
    with store.read() as db:
        assert room.new_passcode.replace("-", "") not in str(db.execute(select(classes)).all()).replace(
            "-", ""
        )


def test_servers_that_start_together_share_one_class(store, together):
    opened = together(4, lambda _: open_class(store))
    assert len({each.code for each in opened}) == 1
    assert sum(each.new_passcode is not None for each in opened) == 1


def test_the_setting_replaces_the_passcode_and_signs_instructors_out_once(store, room, refused):
    with refused("short_passcode"):
        open_class(store, "short")
    open_class(store, "도구 호출 수업 passcode")
    assert load_seat(store, "teacher") is None
    with refused("wrong_passcode"):
        sign_in(store, "teacher", room.new_passcode, address=ROOM)
    sign_in(store, "teacher", "도구 호출 수업 passcode", address=ROOM)
    open_class(store, "도구 호출 수업 passcode")
    assert load_seat(store, "teacher").is_instructor
    sign_out(store, "teacher")
    assert load_seat(store, "teacher") is None


def test_joining_forgives_how_code_and_nickname_were_typed(store, room, refused):
    code = f" {room.code.lower().replace('-', ' ')}\n"
    assert (
        join_class(store, "kim", code, unicodedata.normalize("NFD", " 김  민지 "), address=ROOM) == "김 민지"
    )
    seat = load_seat(store, "kim")
    assert (seat.nickname, seat.is_instructor) == ("김 민지", False)
    for taken in ("김 민지", "ANN", "Ａｎｎ"):
        with refused("nickname_taken"):
            join_class(store, "other", code, taken, address=ROOM)
    for bad in ("", "  ", "a\nb", "a\0", "\x1b[2J", "A\u200bnn", "\u202eann", "\u3164", "\ud800", "가" * 31):
        with refused("bad_nickname"):
            join_class(store, "other", code, bad, address=ROOM)
    assert load_seat(store, "other") is None


def test_there_is_nothing_to_join_before_a_class_opens(store, refused):
    with refused("no_class"):
        join_class(store, "ann", "ABC-DEF", "Ann", address=ROOM)


def test_a_rush_takes_no_nickname_twice_and_no_seat_past_the_cap(store, room, together, monkeypatch):
    same = together(6, lambda n: join_class(store, f"a{n}", room.code, "Kim", address=ROOM))
    assert Counter(same) == {"Kim": 1, "nickname_taken": 5}
    monkeypatch.setattr(membership, "MAX_LEARNERS", 5)
    assert (
        together(6, lambda n: join_class(store, f"b{n}", room.code, f"b{n}", address=ROOM)).count(
            "class_full"
        )
        == 4
    )
    assert join_class(store, "ann", room.code, "Annie", address=ROOM) == "Annie"


@pytest.mark.parametrize("kind", guesses.PER_ADDRESS)
def test_new_cookies_get_no_more_guesses_than_their_address_has(store, room, together, advance, kind):
    attempt = {
        "wrong_class_code": lambda n: join_class(store, f"t{n}", "000", "Eve", address=f"2001:db8::{n}"),
        "wrong_passcode": lambda n: sign_in(store, f"t{n}", "000", address=ROOM),
        "wrong_transfer_code": lambda n: use_transfer_code(store, f"t{n}", "000", address=f"nonsense {n}"),
    }[kind]
    allowed = guesses.PER_ADDRESS[kind]
    assert Counter(together(allowed + 5, attempt)) == {kind: allowed, "too_many_guesses": 5}


def test_one_browsers_mistakes_stop_only_that_browser(store, room, advance, refused):
    for _ in range(guesses.PER_BROWSER):
        with refused("wrong_class_code"):
            join_class(store, "eve", "000", "Eve", address=ROOM)
    advance(20)
    for _ in range(50):
        with refused("too_many_guesses") as caught:
            join_class(store, "eve", room.code, "Eve", address=ROOM)
    assert "in 10 s" in str(caught.value)
    assert join_class(store, "kim", room.code, "Kim", address=ROOM)
    advance(10)
    assert join_class(store, "eve", room.code, "Eve", address=ROOM)


def test_a_room_whose_address_is_used_up_still_gets_in(store, room, together, advance, refused):
    together(40, lambda n: join_class(store, f"t{n}", "000", "Eve", address=f"::ffff:{ROOM}"))
    with refused("too_many_guesses"):
        join_class(store, "kim", room.code, "Kim", address=ROOM)
    assert join_class(store, "by-link", room.link_code, "Lee", address=ROOM)
    assert join_class(store, "elsewhere", room.code, "Park", address="192.0.2.2")
    sign_in(store, "assistant", room.new_passcode, address=ROOM)
    advance(guesses.WINDOW_SECONDS)
    assert join_class(store, "kim", room.code, "Kim", address=ROOM)
