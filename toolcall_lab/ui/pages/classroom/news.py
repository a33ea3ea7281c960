"""How an open page learns that the class has changed.

The browser asks a plain HTTP route for a fingerprint of what its page shows of the class, and reruns the page
only when that differs from the one it was drawn with. Asking runs no script, so it disturbs nothing.
"""

import hashlib
from contextlib import suppress
from typing import TYPE_CHECKING

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.routing import Route

from toolcall_lab.classroom.errors import Refused, StoreError
from toolcall_lab.classroom.records import SMALLEST_CALL_TOKENS
from toolcall_lab.course.lessons import syllabus
from toolcall_lab.host import host
from toolcall_lab.ui.state import saved
from toolcall_lab.ui.state.seat import room, room_cache
from toolcall_lab.ui.web import sent_token

if TYPE_CHECKING:
    from toolcall_lab.classroom.room import Room

PATH = "/lab-class-news"


def fingerprint(token: str, page: str, now: "Room | None" = None) -> str:
    now = now or room()
    seat = now.seat(token)
    if seat is None:
        return ""
    shown: list[object] = [seat.nickname, seat.is_instructor, seat.invitation, sorted(seat.polls.items())]
    left = now.tokens_left(token)
    shown.append(left if page == "class" else left < SMALLEST_CALL_TOKENS)
    if seat.is_instructor:
        with suppress(Refused, StoreError):
            shown += _watched_by_instructor(token, page)
    return hashlib.sha256(repr(shown).encode()).hexdigest()[:16]


def _watched_by_instructor(token: str, page: str) -> list[object]:
    from toolcall_lab.classroom import instructor

    database = saved.database()
    if page != "class":
        return [instructor.count_members(database, token), instructor.count_answers(database, token, page)]
    members = [
        (member.nickname, member.lesson, sorted(member.stuck.items()), len(member.completed))
        for member in instructor.roster(database, token, syllabus())
    ]
    return [members, instructor.count_answers(database, token)]


async def _answer(request: Request) -> PlainTextResponse:
    if not host().teaching_class:
        return PlainTextResponse("", 404)
    token, page = sent_token(request.headers) or "", request.query_params.get("page", "")
    now = room_cache().peek()
    if now is None or ((seat := now.seat(token)) and seat.is_instructor):
        news = await run_in_threadpool(fingerprint, token, page)
    else:  # No database is needed, and handing over to a thread would cost more than the answer.
        news = fingerprint(token, page, now)
    return PlainTextResponse(news, headers={"cache-control": "no-store"})


ROUTES = [Route(PATH, _answer)]
