"""Send one run to LangSmith when asked to, and nothing otherwise."""

import os
import re
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import langsmith
from urllib3.util import Retry

from toolcall_lab.settings.langsmith import LangSmithExport
from toolcall_lab.settings.secrets import Secrets, known_secrets
from toolcall_lab.text import Language, say

FLUSH_SECONDS = 15

# LangChain raises on sight of the first two. The others would copy a trace to further servers.
UNWANTED_VARIABLES = (
    "LANGCHAIN_TRACING",
    "LANGCHAIN_HANDLER",
    "LANGSMITH_RUNS_ENDPOINTS",
    "LANGCHAIN_RUNS_ENDPOINTS",
)

Rules = list[tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]]]

# LangSmith ships secret rules too, but they take quadratic time on text such as "a.a.a.a".
SECRET_RULES: Rules = [
    (
        re.compile(
            r"(?<![A-Za-z0-9])(?:sk-|sk_|gsk_|hf_|xai-|lsv2_|gh[pousr]_|github_pat_|xox.-|AIza|A[KS]IA"
            r"|csk-|pplx-|nvapi-|tgp_|fw_|r8_|glpat-)[A-Za-z0-9_-]{16,}"
        ),
        "[KEY]",
    ),
    (re.compile(r"(?<![A-Za-z0-9])(?:AQ|ya29)\.[A-Za-z0-9_.-]{15,}[A-Za-z0-9_-]"), "[KEY]"),  # Google's.
    (re.compile(r"(?<![A-Za-z0-9_-])eyJ[A-Za-z0-9_-]{8,}\.[A-Za-z0-9_.-]{16,}"), "[KEY]"),
    (re.compile(r"(?s)-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----.*?(?:KEY-----|\Z)"), "[KEY]"),
    (re.compile(r"(?i)(bearer )[A-Za-z0-9._~+/=-]{16,}"), r"\1[KEY]"),
    (
        re.compile(r"""(?i)((?:api[_ -]?key|secret|token|password)["']? ?[:=] ?["']?)[^\s"'&;,]{6,}"""),
        r"\1[KEY]",
    ),
    (re.compile(r"(://[^\s:@/]{0,64}:)[^\s@/]{1,256}(?=@)"), r"\1[KEY]"),
]
SECRET_NAME = re.compile(r"(?i)(?:api[_-]?key|secret|token|password)$")
# One pattern, so that a card cannot begin inside the phone number before it. Digits mark the edges,
# not \b, because a Korean particle attaches directly to a number.
NUMBERS = re.compile(
    r"""(?<!\d)(?<!\d\.)(?:
        (?P<CARD>  \d{13,19} | (?:\d{4}[ -]){3}\d{4} | \d{4}[ -]\d{6}[ -]\d{4,5} )
      | (?P<PHONE> \+\d(?:[ .()-]{0,2}\d){7,14}
                 | \(?0\d{1,3}\)?[ .-]?\d{3,4}[ .-]?\d{4}
                 | \(?[2-9]\d{2}\)?[ .-]?\d{3}[ .-]?\d{4} )
    )(?!\d)""",
    re.VERBOSE,
)
PERSONAL_RULES: Rules = [
    (re.compile(r"[\w.%+-]{1,64}@[\w-]{1,63}(?:\.[A-Za-z0-9-]{1,63}){1,8}"), "[EMAIL]"),
    (NUMBERS, lambda found: f"[{found.lastgroup}]"),
    # A traceback's file paths carry the user's name.
    (re.compile(rf"(?<=File \"){re.escape(str(Path.home()))}(?=[/\\])"), "~"),
]
UUID = re.compile(r"(?:lc_|lc_run--)?[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


@dataclass
class Delivery:
    """What became of the trace. Read it after the `with` block."""

    errors: list[Exception] = field(default_factory=list, repr=False)

    def problem(self, language: Language) -> str | None:
        if not self.errors:
            return None
        refused = any(re.search(r"\b40[13] Client Error", str(error)) for error in self.errors)
        return say("settings.langsmith_refused" if refused else "settings.langsmith_failed", language)


@contextmanager
def tracing(export: LangSmithExport | None) -> Iterator[Delivery]:
    """Wrap a graph stream, in the thread that consumes it. A failed delivery never fails the run."""
    for name in UNWANTED_VARIABLES:
        os.environ.pop(name, None)
    langsmith.configure(enabled=False)  # For threads that do not inherit the context below.
    delivery = Delivery()
    if export is None:
        with langsmith.tracing_context(enabled=False):
            yield delivery
        return

    client = _client(export, delivery)
    try:
        with langsmith.tracing_context(
            enabled=True, client=client, project_name=export.project, parent=False, replicas=[]
        ):
            yield delivery
    finally:
        closing = threading.Thread(target=client.close, daemon=True)
        closing.start()
        closing.join(FLUSH_SECONDS)
        if closing.is_alive():
            delivery.errors.append(TimeoutError())


def mask(value: Any, rules: Rules) -> Any:
    """LangSmith's own walker skips numbers, dictionary keys and anything nested deeply."""
    match value:
        case dict():
            return {
                mask(name, rules): "[KEY]" if SECRET_NAME.search(name) else mask(item, rules)
                for name, item in value.items()
            }
        case list():
            return [mask(item, rules) for item in value]
        case int():
            masked = mask(str(value), rules)
            return value if masked == str(value) else masked
        case str() if not UUID.fullmatch(value):
            for pattern, replacement in rules:
                value = pattern.sub(replacement, value)
    return value


class _Client(langsmith.Client):
    def create_run(self, *args: Any, **run: Any) -> None:
        run.pop("serialized", None)  # The model's constructor arguments, with its URL and headers.
        super().create_run(*args, **run)


def _client(export: LangSmithExport, delivery: Delivery) -> langsmith.Client:
    """Each option that is left out here would be read from the environment."""
    secrets = known_secrets() | Secrets([export.api_key])
    rules = SECRET_RULES + (PERSONAL_RULES if export.mask else [])
    client = _Client(
        api_url=export.api_url,
        api_key=export.api_key,
        workspace_id=export.workspace_id,
        anonymizer=lambda value: mask(secrets.hide_in(value), rules),
        omit_traced_runtime_info=True,  # It includes LANGSMITH_* and LANGCHAIN_* variables.
        tracing_mode="langsmith",
        tracing_sampling_rate=1.0,
        tracing_error_callback=delivery.errors.append,
        retry_config=Retry(total=1),
        timeout_ms=(3000, 10_000),
        disable_prompt_cache=True,
    )
    client.session.max_redirects = 0  # A redirect would carry the key to another server.
    return client
