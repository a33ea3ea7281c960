"""The two ways in which a call to this package fails. Cheap to import."""

from typing import Literal

from toolcall_lab.text import WordedError

Cause = Literal[
    "read_only",
    "disk_full",
    "damaged",
    "unreachable",
    "busy",
    "newer_release",
    "bad_url",
    "no_driver",
    "failed",
]
Reason = Literal[
    "bad_text",
    "too_long",
    "no_class",
    "not_joined",
    "not_instructor",
    "wrong_class_code",
    "wrong_passcode",
    "wrong_transfer_code",
    "too_many_guesses",
    "short_passcode",
    "bad_nickname",
    "nickname_taken",
    "class_full",
    "course_full",
    "drafts_full",
    "learner_budget",
    "class_budget",
]


class StoreError(WordedError):
    """The database could not be used. What was saved before is untouched.

    `str()` is for the host and may name a file or a server. `message()` is for anyone.
    """

    phrases = "store."

    def __init__(self, cause: Cause, detail: str = "") -> None:
        super().__init__(cause)
        self.detail = detail

    def __str__(self) -> str:
        return f"{self.message('en')} ({self.detail})" if self.detail else self.message("en")


class Refused(WordedError):
    """The request broke a rule. The message never repeats what was typed."""

    phrases = "store."

    def __init__(self, reason: Reason, **values: int) -> None:
        super().__init__(reason, **values)
