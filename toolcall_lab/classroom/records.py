"""What the store hands to pages. Cheap to import. Times are seconds since the epoch."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

EXERCISE = "_exercise"  # Stands among the IDs of questions, none of which begins so.
MAX_BUDGET = 10**12
MAX_REPLY_TOKENS = 1024  # What the shared model may write in one reply.
SMALLEST_CALL_TOKENS = MAX_REPLY_TOKENS + 500  # What a short question with no tool reserves.


@dataclass(frozen=True)
class Demands:
    """What a lesson asks before it counts as complete."""

    questions: Collection[str]
    has_exercise: bool = False


Syllabus = Mapping[str, Demands]  # Each lesson, in order.


@dataclass
class Progress:
    answers: dict[str, str] = field(default_factory=dict)  # "lesson/question" → choice
    code: dict[str, str] = field(default_factory=dict)  # lesson → draft
    passed: set[str] = field(default_factory=set)
    marked_complete: set[str] = field(default_factory=set)
    last_lesson: str | None = None
    milestones: set[str] = field(default_factory=set)
    last_seen: float | None = field(default=None, compare=False)  # None until something has been saved

    def missing(self, lesson: str, demands: Demands) -> list[str]:
        """The IDs of its open questions, and EXERCISE until that has passed."""
        unanswered = [name for name in demands.questions if f"{lesson}/{name}" not in self.answers]
        return unanswered + [EXERCISE] * (demands.has_exercise and lesson not in self.passed)

    def completed(self, syllabus: Syllabus) -> frozenset[str]:
        done = {
            lesson
            for lesson, demands in syllabus.items()
            if (demands.questions or demands.has_exercise) and not self.missing(lesson, demands)
        }
        return frozenset(done | (self.marked_complete & syllabus.keys()))


@dataclass(frozen=True)
class ClassCodes:
    code: str  # short, for typing
    link_code: str  # for the join link: too long to guess, so never rate-limited


@dataclass(frozen=True)
class OpenedClass(ClassCodes):
    resumed: bool
    new_passcode: str | None  # set only by the call that made it up


@dataclass(frozen=True)
class Invitation:
    number: int  # rises with each invitation, so a page can tell a new one from one it has shown
    page: str
    query: dict[str, str]


@dataclass(frozen=True)
class Seat:
    """One browser's place in the class."""

    nickname: str | None  # None for an instructor who has not joined as a learner
    is_instructor: bool
    invitation: Invitation | None  # None once a learner has accepted or declined it
    polls: dict[str, str]  # the stage of each "lesson/question": voting, running or revealed

    @property
    def held(self) -> frozenset[str]:
        """The questions whose answer is not to be shown yet."""
        return frozenset(name for name, stage in self.polls.items() if stage != "revealed")


@dataclass(frozen=True)
class Member:
    id: int
    nickname: str
    lesson: str | None
    last_seen: float
    answers: dict[str, str]
    late: frozenset[str]  # those of the answers that are no predictions, since they came after a reveal
    completed: frozenset[str]
    passed: frozenset[str]
    stuck: dict[str, int]  # lesson → failed attempts
    tokens_spent: int


@dataclass(frozen=True)
class Allowance:
    limit: int
    spent: int

    @property
    def left(self) -> int:
        return max(0, self.limit - self.spent)


@dataclass(frozen=True)
class Budgets:
    learner: Allowance | None  # None for the instructor, who draws on the class's alone
    whole_class: Allowance
