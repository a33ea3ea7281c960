"""`toolcall-lab serve --class`: opening the class, and telling the instructor how to reach it."""

import argparse
import ipaddress
import re
import socket
from dataclasses import dataclass
from urllib.parse import urlsplit

from toolcall_lab.classroom.errors import StoreError
from toolcall_lab.classroom.records import MAX_BUDGET, OpenedClass
from toolcall_lab.cli.hosting import DEFAULT_PORT
from toolcall_lab.cli.options import UsageError
from toolcall_lab.cli.terminal import write
from toolcall_lab.host import host
from toolcall_lab.text import Language, say

EVERY_NETWORK = "0.0.0.0"
MAX_SLOTS = 300
# Bridges to containers and virtual machines, and VPNs: the room is not on these.
VIRTUAL_INTERFACE = re.compile(
    r"docker|br-|bridge|veth|virbr|vmnet|vbox|virtual|vmware|u?tun|tap|wg|tailscale"
)


@dataclass(frozen=True)
class Plan:
    address: str
    port: int
    urls: list[str]  # Where learners may find the app, the likeliest first.
    learner_budget: int
    class_budget: int
    slots: int


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("a class")
    group.add_argument("--class", dest="teach", action="store_true", help="open a class to the local network")
    group.add_argument("--learner-budget", metavar="TOKENS", help="share the model: each learner's limit")
    group.add_argument("--class-budget", metavar="TOKENS", help="share the model: the whole class's limit")
    group.add_argument("--model-slots", metavar="N", help="calls that the model takes at once; default: 1")


def read_plan(options: argparse.Namespace, public_url: str) -> Plan | None:
    """Check everything that can be checked before a model is loaded or a class created."""
    language = options.lang
    if not options.teach:
        for name in ("learner_budget", "class_budget", "model_slots"):
            if getattr(options, name) is not None:
                raise UsageError(say("class.needs_class", language, flag=_flag(name)))
        return None
    learner, whole = (_number(options, name, 0, MAX_BUDGET) for name in ("learner_budget", "class_budget"))
    if bool(learner) != bool(whole):
        raise UsageError(say("class.both_budgets", language))
    slots = _number(options, "model_slots", 1, MAX_SLOTS)
    address, port = options.address or EVERY_NETWORK, options.port or DEFAULT_PORT
    try:
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        socket.create_server((address, port), family=family).close()
    except (OSError, OverflowError) as error:
        reason = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise UsageError(
            say("class.cannot_listen", language, address=address, port=port, reason=reason)
        ) from None
    return Plan(address, port, [public_url] if public_url else urls_of(address, port), learner, whole, slots)


def start(plan: Plan, language: Language) -> dict[str, object]:
    """Open the class and announce it. Returns the options that Streamlit needs."""
    from toolcall_lab.classroom.export import remember_syllabus
    from toolcall_lab.classroom.hosting import open_class, set_budgets
    from toolcall_lab.classroom.store import open_store
    from toolcall_lab.course.lessons import syllabus

    setup = host()
    if plan.class_budget and not setup.endpoint:
        raise UsageError(say("class.budget_without_model", language))
    try:
        store = open_store(setup.settings.get("DATABASE_URL"))
        opened = open_class(store, setup.settings.get("TOOLCALL_LAB_PASSCODE"))
        remember_syllabus(store, syllabus())
        if plan.class_budget:
            set_budgets(store, per_learner=plan.learner_budget, per_class=plan.class_budget)
    except StoreError as error:
        raise UsageError(error.message(language) + (f" ({error.detail})" if error.detail else "")) from None
    setup.class_url, setup.model_slots = plan.urls[0], plan.slots if plan.class_budget else 0
    _announce(plan, opened, language)
    return {"server.address": plan.address, "server.port": plan.port, "logger.hideWelcomeMessage": "true"}


def urls_of(address: str, port: int) -> list[str]:
    names = (lan_addresses() or ["127.0.0.1"]) if address in (EVERY_NETWORK, "::") else [address]
    return [f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}" for name in names]


def lan_addresses() -> list[str]:
    """Read from the interface table, so nothing is sent and no route to the internet is needed."""
    import psutil

    up = {name for name, interface in psutil.net_if_stats().items() if interface.isup}
    found = [
        (bool(VIRTUAL_INTERFACE.match(name.lower())), ipaddress.IPv4Address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
    ]
    found.sort(key=lambda pair: (pair[0], pair[1].is_link_local, not pair[1].is_private))
    return [str(address) for _, address in found if not address.is_loopback]


def _announce(plan: Plan, opened: OpenedClass, language: Language) -> None:
    def line(name: str, style: str = "", /, **values: object) -> None:
        write("  " + say(f"class.line_{name}", language, **values), style)

    setup = host()
    write(say("class.resumed" if opened.resumed else "class.opened", language), "bold")
    line("link", "bold", link=setup.join_link(opened.link_code))
    if plan.urls[1:]:
        line("other_links", urls=", ".join(plan.urls[1:]))
    if urlsplit(plan.urls[0]).hostname in ("127.0.0.1", "localhost", "::1"):
        line("loopback")
    line("code", code=opened.code)
    if opened.new_passcode:
        line("passcode", "bold", passcode=opened.new_passcode)
        line("passcode_once")
    else:
        line("passcode_set" if setup.settings.get("TOOLCALL_LAB_PASSCODE") else "passcode_kept")
    if setup.model_slots and setup.endpoint:
        budgets = {"learner": plan.learner_budget, "whole": plan.class_budget}
        line("model", model=setup.endpoint.model, slots=plan.slots, **budgets)
    else:
        line("no_model")
    line("next")


def _number(options: argparse.Namespace, name: str, least: int, most: int) -> int:
    """From the flag or else its setting. With neither, it is `least`."""
    variable = f"TOOLCALL_LAB_{name.upper()}"
    given = getattr(options, name) or host().settings.get(variable) or str(least)
    digits = re.sub(r"[,_](?=\d{3})", "", given.strip())
    if not (re.fullmatch(r"[0-9]{1,20}", digits) and least <= int(digits) <= most):
        values = {"flag": _flag(name), "variable": variable, "least": least, "most": most}
        raise UsageError(say("class.bad_number", options.lang, **values))
    return int(digits)


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"
