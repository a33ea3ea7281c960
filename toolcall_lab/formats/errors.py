"""Why a model call failed, as one of a closed set of causes."""

import json
import re
import time
from collections.abc import Mapping
from contextlib import closing
from email.utils import mktime_tz, parsedate_tz
from typing import TYPE_CHECKING, Any

from toolcall_lab.text import well_formed
from toolcall_lab.trace.events import Cause

if TYPE_CHECKING:
    import httpx2

MAX_DETAIL = 600
MAX_ERROR_BYTES = 2**16

# Servers disagree on the status for these, so the wording decides.
NO_TOOL_SUPPORT = re.compile(
    r"not support\w* (tool|function)|support tool use"
    r"|(tools?|function calling)\b.{0,30}\bnot (supported|enabled)"
    r"|--jinja|enable-auto-tool-choice",
    re.IGNORECASE,
)
UNKNOWN_MODEL = re.compile(
    r"model.{0,120}(not found|not exist|not a valid|is invalid)|(invalid|unknown|no such) model"
    r"|not a valid model|model_not_found|no models? loaded",
    re.IGNORECASE,
)
WRONG_KEY = re.compile(r"api.key not valid|(invalid|incorrect|valid) api.key|api_key_invalid", re.IGNORECASE)
OUT_OF_CREDIT = re.compile(r"credit balance|insufficient.(balance|funds|quota|credits)", re.IGNORECASE)
QUOTA = re.compile(r"quota|billing|credits", re.IGNORECASE)
# These often end with a link to the billing page, or call a limit per minute a quota.
RATE_LIMIT = re.compile(r"rate.limit.(reached|exceeded)|per.?minute", re.IGNORECASE)


class ModelError(Exception):
    def __init__(self, cause: Cause, detail: str = "") -> None:
        super().__init__(f"{cause}: {detail}")
        self.cause, self.detail = cause, well_formed(detail[:MAX_DETAIL])


def refusal_error(status: int, body: str, *, sent_key: bool) -> ModelError:
    return ModelError(_cause(status, body, sent_key), f"HTTP {status}: {_message_in(body)}")


def _cause(status: int, body: str, sent_key: bool) -> Cause:
    body = body[:5_000]
    if NO_TOOL_SUPPORT.search(body):
        return "no_tool_support"
    if status == 402 or OUT_OF_CREDIT.search(body):
        return "quota"
    if status in (403, 429) and QUOTA.search(body) and not RATE_LIMIT.search(body):
        return "quota"
    if status == 429:
        return "rate_limit"
    if status != 401 and UNKNOWN_MODEL.search(body):
        return "unknown_model"
    if status in (401, 403) or WRONG_KEY.search(body):
        return "wrong_key" if sent_key else "no_key"
    if status in (408, 504):
        return "timeout"
    if status < 400 or status in (404, 405):
        return "not_a_reply"
    return "server_error" if status >= 500 else "bad_request"


def _message_in(body: str) -> str:
    try:
        return message_of(json.loads(body))
    except (ValueError, RecursionError):
        return body.strip()


def message_of(error: Any) -> str:
    """The sentence inside an error, however the server nested it."""
    if isinstance(error, list) and error:
        return message_of(error[0])
    if isinstance(error, dict) and (
        inner := error.get("error") or error.get("message") or error.get("detail")
    ):
        return message_of(error["message"] if isinstance(inner, str) and error.get("message") else inner)
    return str(error)


def retry_after(headers: Mapping[str, str]) -> float | None:
    """The seconds that a server asks us to wait. The header holds a number or a date."""
    asked = headers.get("retry-after", "").strip()
    if re.fullmatch(r"\d+(\.\d+)?", asked):
        return float(asked)
    when = parsedate_tz(asked)
    return max(0.0, mktime_tz(when) - time.time()) if when else None


def start_of(refusal: "httpx2.Response") -> bytes:
    """As much of an error's body as could explain it."""
    body = b""
    with closing(refusal):
        for piece in refusal.iter_bytes():
            if len(body := body + piece) > MAX_ERROR_BYTES:
                break
    return body[:MAX_ERROR_BYTES]
