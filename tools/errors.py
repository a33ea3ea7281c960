"""The two ways a tool says no. The model is told the message.

Any other exception counts as a failure, and its message stays in the log.
"""


class NotFound(Exception):
    """The tool worked, and there is nothing to return."""

    outcome = "not_found"


class Denied(Exception):
    """The tool's own rules forbid the request."""

    outcome = "denied"
