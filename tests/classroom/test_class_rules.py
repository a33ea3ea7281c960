"""The class's rules, on seeded sequences of actions, against plain records that the test keeps.

1. A first answer stands. One given during a reveal is never counted as a prediction.
2. Clearing a poll forgets no vote, and a member's reset forgets none on a held question.
3. Only the latest code works, and making it cuts off every other browser that came by a code.
4. Browsers that a code has joined share all later work. Going back returns what the browser had.
5. No transfer drops a seat, changes a vote, or refills a budget.
6. An invitation that a learner has answered stays answered, in each of their browsers.
7. A restart changes nothing, and the export keeps the lessons that it no longer offers.
"""

import csv
from collections import Counter
from dataclasses import dataclass, field

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test
from sqlalchemy import delete, update

from toolcall_lab.classroom import instructor, progress, transfer
from toolcall_lab.classroom.budget import reserve, settle
from toolcall_lab.classroom.errors import Refused
from toolcall_lab.classroom.export import export_csv, remember_syllabus
from toolcall_lab.classroom.hosting import open_class, set_budgets
from toolcall_lab.classroom.membership import dismiss_invitation, join_class
from toolcall_lab.classroom.records import Demands
from toolcall_lab.classroom.room import load_room
from toolcall_lab.classroom.tables import classes, metadata, wrong_guesses

LAB = {"loop": Demands(["q"])}
WITH_COURSE = LAB | {"ours": Demands(["q"], has_exercise=True)}
TOKENS = ["desk", "home", "phone", "other"]
STAGES = {
    "voting": instructor.hold_answer,
    "running": instructor.release_run,
    "revealed": instructor.reveal_answer,
    None: instructor.clear_poll,
}
offers = st.sampled_from([LAB, WITH_COURSE])
tokens, lessons = st.sampled_from(TOKENS), st.sampled_from(list(WITH_COURSE))


@dataclass(eq=False)
class Record:
    answers: dict = field(default_factory=dict)  # lesson → (choice, whether it was late)
    drafts: dict = field(default_factory=dict)
    passed: set = field(default_factory=set)
    nickname: str | None = None
    spent: int = 0
    seen: int = 0
    code: str | None = None

    def take_seat_of(self, other):
        self.nickname, self.seen, self.spent = other.nickname, other.seen, self.spent + other.spent
        other.nickname, other.spent = None, 0


class OneClass(RuleBasedStateMachine):
    def __init__(self, store, room):
        super().__init__()
        self.store, self.room = store, room
        with store.write() as db:
            for table in reversed(metadata.sorted_tables):
                if table is not classes:
                    only = table.c.instructor_of.is_(None) if table.name == "browsers" else True
                    db.execute(delete(table).where(only))
            db.execute(update(classes).values(invitation=None, invitations_sent=0, tokens_spent=0))
        self.own = {token: Record() for token in TOKENS}
        self.uses = dict(self.own)
        self.brought_seat, self.codes, self.stages = set(), [], {}
        self.invitations = self.count = 0
        self.restart(WITH_COURSE)

    def members(self):
        return {record.nickname: record for record in self.own.values() if record.nickname}

    @initialize(order=st.permutations(TOKENS), offered=offers, linked=st.booleans())
    def begin(self, order, offered, linked):
        """With work on both sides of a transfer, which few short sequences would reach by themselves."""
        member, outsider, second_member, _ = order
        for token in (member, second_member):
            self.join(token)
        self.vote(member, "ours", "a")
        self.move_poll("ours", "voting")
        self.move_poll("loop", "revealed")
        for lesson in WITH_COURSE:
            self.vote(outsider, lesson, "b")
            self.work(outsider, lesson, passed=True)
        self.work(member, "ours", passed=False)
        self.make_code(outsider, then=[member])
        if not linked:
            self.undo(member)
        self.restart(offered)

    @rule(offered=offers)
    def restart(self, offered):
        self.store.engine.dispose()
        open_class(self.store)
        remember_syllabus(self.store, offered)
        self.offered = offered

    @rule(token=tokens)
    def join(self, token):
        self.count += 1
        name = join_class(self.store, token, self.room.link_code, f"N{self.count}", address=None)
        self.uses[token].nickname = name

    @rule(token=tokens)
    def remove(self, token):
        for member in instructor.roster(self.store, "teacher", {}):
            if member.nickname == self.uses[token].nickname:
                instructor.remove_member(self.store, "teacher", member.id)
        self.uses[token].nickname = None

    @rule(lesson=lessons, stage=st.sampled_from(["revealed", *STAGES]))
    def move_poll(self, lesson, stage):
        STAGES[stage](self.store, "teacher", lesson, "q")
        self.stages[f"{lesson}/q"] = stage

    @rule(token=tokens, lesson=lessons, choice=st.sampled_from("ab"))
    def vote(self, token, lesson, choice):
        progress.save_answer(self.store, token, lesson, "q", choice)
        self.uses[token].answers.setdefault(lesson, (choice, self.stages.get(f"{lesson}/q") == "revealed"))

    @rule(token=tokens, lesson=lessons, passed=st.booleans())
    def work(self, token, lesson, passed):
        record, self.count = self.uses[token], self.count + 1
        progress.save_code(self.store, token, lesson, str(self.count), list(record.drafts.values()))
        record.drafts[lesson] = str(self.count)
        if passed:
            progress.record_attempt(self.store, token, lesson, True)
            record.passed.add(lesson)
        if record.nickname:
            settle(self.store, reserve(self.store, token, 100), 7)
            record.spent += 7

    @rule(token=tokens)
    def reset(self, token):
        progress.reset_progress(self.store, token)
        record = self.uses[token]
        held = [name for name, stage in self.stages.items() if stage in ("voting", "running")]
        kept = [lesson for lesson in record.answers if record.nickname and f"{lesson}/q" in held]
        record.answers = {lesson: record.answers[lesson] for lesson in kept}
        record.drafts, record.passed = {}, set()

    @rule(token=tokens, answered=st.booleans())
    def invite(self, token, answered):
        instructor.invite(self.store, "teacher", "loop", {})
        self.invitations += 1
        if answered and self.uses[token].nickname:
            dismiss_invitation(self.store, token, self.invitations)
            self.uses[token].seen = self.invitations

    @rule(token=tokens, then=st.lists(tokens, max_size=3))
    def make_code(self, token, then):
        record = self.uses[token]
        record.code = transfer.make_transfer_code(self.store, token)
        self.codes.append(record.code)
        for other in TOKENS:
            if other != token and self.uses[other] is record is not self.own[other]:
                self.uses[other] = self.own[other]
                self.brought_seat.discard(other)
        for other in then:
            self.use_code(other, 0)

    @rule(token=tokens, age=st.integers(0, 3))
    def use_code(self, token, age):
        code = self.codes[-1 - age] if age < len(self.codes) else "WRONG"
        owner = next((record for record in self.own.values() if record.code == code), None)
        if owner is None:
            with pytest.raises(Refused, match="transfer code"):
                transfer.use_transfer_code(self.store, token, code, address=None)
            with self.store.write() as db:
                db.execute(delete(wrong_guesses))
            return
        before = {name: dict(record.answers) for name, record in self.members().items()}
        transfer.use_transfer_code(self.store, token, code, address=None)
        here = self.uses[token]
        if here is owner:
            return
        if owner is self.own[token]:
            self.went_back(token)
            return
        if here.nickname and not owner.nickname:
            owner.take_seat_of(here)
            owner.answers |= here.answers
            self.brought_seat |= {each for each in TOKENS if self.own[each] is self.uses[each] is here}
            self.merge(here, owner)
        elif here is self.own[token] and not here.nickname:
            self.merge(here, owner)
        else:
            self.uses[token] = owner
            self.brought_seat.discard(token)
        assert self.members().keys() == before.keys()
        assert all(before[name].items() <= each.answers.items() for name, each in self.members().items())

    def merge(self, source, target):
        target.answers, target.drafts = source.answers | target.answers, source.drafts | target.drafts
        target.passed |= source.passed
        source.code = None
        self.uses = {token: target if record is source else record for token, record in self.uses.items()}

    @rule(token=tokens)
    def undo(self, token):
        transfer.undo_transfer(self.store, token)
        self.went_back(token)

    def went_back(self, token):
        if token in self.brought_seat and self.uses[token].nickname:
            self.own[token].take_seat_of(self.uses[token])
        self.brought_seat.discard(token)
        self.uses[token] = self.own[token]

    @invariant()
    def each_browser_shows_its_record(self):
        room = load_room(self.store)
        for token, record in self.uses.items():
            shown, seat = progress.load_progress(self.store, token), room.seat(token)
            assert shown.answers == {f"{lesson}/q": vote[0] for lesson, vote in record.answers.items()}
            assert (shown.code, shown.passed) == (record.drafts, record.passed)
            assert (seat and seat.nickname) == record.nickname
            if seat:
                assert seat.polls == {name: stage for name, stage in self.stages.items() if stage}
                assert bool(seat.invitation) == (record.seen < self.invitations)
                assert room.tighter_budget(token) == (1000 - record.spent, "own")

    @invariant()
    def the_instructor_sees_the_members_records(self):
        exported = export_csv(self.store, "teacher", self.offered).decode("utf-8-sig").splitlines()
        rows = {row["nickname"]: row for row in csv.DictReader(exported)}
        assert rows.keys() == self.members().keys()
        for lesson, demands in WITH_COURSE.items():
            predictions = Counter()
            for name, record in self.members().items():
                row, (choice, late) = rows[name], record.answers.get(lesson, ("", False))
                cells = row.get(f"{lesson}/q", ""), row.get(f"{lesson}/q after reveal", "")
                assert cells == (("", choice) if late else (choice, ""))
                done = choice and (lesson in record.passed or not demands.has_exercise)
                assert row[f"{lesson} completed"] == ("yes" if done else "")
                predictions.update([choice] if choice and not late else [])
            assert instructor.prediction_split(self.store, "teacher", lesson, "q") == predictions


def test_the_rules_hold(store, room):
    set_budgets(store, per_learner=1000, per_class=10**6)
    quick = settings(
        max_examples=15 if store.engine.name == "sqlite" else 4,
        stateful_step_count=25,
        deadline=None,
        derandomize=True,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(lambda: OneClass(store, room), settings=quick)
