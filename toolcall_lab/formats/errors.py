"""Why a model call failed, as one of a closed set of causes."""

import json
import re
from contextlib import suppress
from typing import Any

from toolcall_lab.settings.secrets import masked_and_shortened
from toolcall_lab.text import well_formed
from toolcall_lab.trace.events import Cause

MAX_DETAIL = 600
MAX_READ = 8_000  # How much of an error is searched for its cause.
# What reading JSON of the wrong shape raises.
MISSHAPEN = AttributeError, TypeError, ValueError, LookupError, OverflowError, RecursionError


def _wording(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


# Servers disagree on the status for these, so the wording decides. The first that fits is the cause.
BY_WORDING: dict[Cause, re.Pattern[str]] = {
    "no_tool_support": _wording(
        r"not support\w* (tool|function)|support tool use|--jinja|enable-auto-tool-choice",
        r"(tools?|function calling)\b.{0,60}\bnot (supported|enabled)",
        r"(only|use)\b.{0,40}v1/responses",
    ),
    "context_full": _wording(
        r"exceed\w*.{0,60}context",
        r"context.(length|size|window|limit).{0,40}(exceed|full|overflow|is only|too)",
        r"(maximum|max) (context|model|prompt|sequence) (length|size|len)|context (is|was) (too|full)",
        r"(prompt|input) (is )?too long|(input|prompt) (token|length).{0,60}(exceeds|too)|request.too.large",
        r"(greater|longer|larger) than.{0,30}context|context overflow|reduce the length of the messages",
    ),
    "quota": _wording(
        r"credit balance|insufficient.(balance|funds|quota|credits)",
        r"(key|spend|spending) limit (exceed|reach)",
        r"limit: ?0\b(?!\.\d)|quota.?value\W+0\b",
    ),
    "forbidden": _wording(
        r"unsupported.(country|region)|(country|region|territory|location).{0,30}not (supported|available)",
        r"not (available|supported|offered).{0,20} your (region|country|location)",
    ),
    "unknown_model": _wording(
        r"model.{0,120}(not found|not exist|not a valid|is invalid|no longer (available|supported))",
        r"model.{0,120}(been|was|is) (deprecated|decommissioned|retired|removed|discontinued|shut down)",
        r"(invalid|unknown|no such) model|not a valid model|model_(not_found|decommissioned)",
        r"no models? loaded|no endpoints found for|not_found_error.{0,30}model:",
    ),
}
ABOUT_THE_KEY = _wording(r"api.?key|\btoken\b|credential|authenticat|unauthori[sz]ed|unregistered")
WRONG_KEY = _wording(r"api.key (not valid|expired)|(invalid|incorrect|valid) (x-)?api.key|api_key_invalid")
DAILY = _wording(r"per.?(day|month)|daily|monthly|\b[RT]PD\b")
QUOTA = _wording("quota|billing|credits")
# These often end with a link to the billing page, or call a limit per minute a quota.
RATE_LIMIT = _wording(r"rate.limit.(reached|exceeded|error)|rate.limited|per.?min")
WRONG_PATH = _wording("unexpected endpoint")


class ModelError(Exception):
    def __init__(self, cause: Cause, detail: str = "") -> None:
        super().__init__(f"{cause}: {detail}")
        self.cause, self.detail = cause, well_formed(masked_and_shortened(detail, MAX_DETAIL))


def refusal_error(status: int, body: str, *, sent_key: bool, wait: float | None = None) -> ModelError:
    asked = "" if wait is None else f", Retry-After {wait:.0f} s"
    return ModelError(_cause(status, body[:MAX_READ], sent_key), f"HTTP {status}{asked}: {message_of(body)}")


def stream_error(error: Any) -> ModelError:
    """For an error inside a 200 reply."""
    text = (error if isinstance(error, str) else json.dumps(error))[:MAX_READ]
    if WRONG_PATH.search(text):
        return ModelError("not_a_reply", message_of(error))
    is_limit = RATE_LIMIT.search(text) or re.search(r'"code": ?429', text)
    cause = _cause(429, text, sent_key=True) if is_limit else _worded_cause(text)
    return ModelError(cause or "stream_error", message_of(error))


def _worded_cause(body: str) -> Cause | None:
    return next((cause for cause, wording in BY_WORDING.items() if wording.search(body)), None)


def _cause(status: int, body: str, sent_key: bool) -> Cause:
    key_fault: Cause = "wrong_key" if sent_key else "no_key"
    if status == 401 or (status != 429 and WRONG_KEY.search(body)):
        return key_fault
    if cause := _worded_cause(body):
        return cause
    if status in (403, 429) and (DAILY.search(body) or (QUOTA.search(body) and not RATE_LIMIT.search(body))):
        return "quota"
    if status == 403:
        return key_fault if ABOUT_THE_KEY.search(body) else "forbidden"
    by_status: dict[int, Cause] = {
        402: "quota",
        404: "not_a_reply",
        405: "not_a_reply",
        407: "proxy",
        408: "timeout",
        410: "unknown_model",
        413: "context_full",
        429: "rate_limit",
        451: "forbidden",
        504: "timeout",
    }
    return by_status.get(status) or (
        "not_a_reply" if status < 400 else "bad_request" if status < 500 else "server_error"
    )


def message_of(error: Any, depth: int = 0) -> str:
    """The sentence inside an error, however the server nested it."""
    if isinstance(error, str) and error.lstrip()[:1] in ("{", "["):
        with suppress(ValueError, RecursionError):
            error = json.loads(error)
    if depth < 8 and isinstance(error, list) and error:
        return message_of(error[0], depth + 1)
    if depth < 8 and isinstance(error, dict):
        inner = error["error"] if isinstance(error.get("error"), dict) else None
        if inner := inner or error.get("message") or error.get("error") or error.get("detail"):
            match error:
                case {"metadata": {"raw": provider}} if provider:  # A router passes the real reason on here.
                    return f"{message_of(inner, depth + 1)}: {message_of(provider, depth + 1)}"
            return message_of(inner, depth + 1)
    return str(error).strip()
