"""Reading a decision from a terminal."""

import sys


def drop_typed_ahead() -> None:
    """Call this before you ask, or a doubled "y" approves the next write."""
    if sys.stdin.isatty():
        if sys.platform == "win32":
            import msvcrt

            while msvcrt.kbhit():
                msvcrt.getwch()
        else:
            import termios

            termios.tcflush(sys.stdin, termios.TCIFLUSH)
