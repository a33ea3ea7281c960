"""Codes that people read off a projector and type."""

import hashlib
import secrets
import textwrap
import unicodedata

from toolcall_lab.classroom.checks import check_text

ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # no 0, O, 1, I or L
MAX_TYPED = 200


def make_code(length: int, group: int) -> str:
    return "-".join(textwrap.wrap("".join(secrets.choice(ALPHABET) for _ in range(length)), group))


def plain(typed: str) -> str:
    """The form in which codes are compared: case, width, spaces and hyphens do not count."""
    check_text(typed, MAX_TYPED)
    return "".join(unicodedata.normalize("NFKC", typed).upper().replace("-", "").split())


def same_code(typed: str, code: str) -> bool:
    return secrets.compare_digest(plain(typed).encode(), plain(code).encode())


def hash_passcode(passcode: str, salt: bytes) -> bytes:
    # A host may choose the passcode, so unlike the random tokens it needs a slow hash.
    return hashlib.scrypt(plain(passcode).encode(), salt=salt, n=2**14, r=8, p=1)
