"""A learner does anything, in any order, on a connection that stalls.

After each move the panel must agree with the journal that the tools keep themselves, and every run must
still be within reach. `TEST_SEEDS=20` wanders further.
"""

import os
import random
import re
from collections import Counter
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.browser import IDLE, LOADING, press, running_app, set_pace, visit, widget

pytestmark = pytest.mark.slow

MOVES = 30
COURSE = {
    "tools/depot.py": '''import os
from pathlib import Path

from langchain_core.tools import tool

from toolcall_lab.loops.approval import safe


def note(what):
    journal = Path(os.environ["DEPOT_JOURNAL"])
    with journal.open("a") as file:
        print(what, file=file)
    return f"receipt {len(journal.read_text().splitlines())}."


@safe
@tool
def count(item: str) -> str:
    """Count an item."""
    return note("count")


@tool
def order(item: str) -> str:
    """Order an item."""
    return note("order")
''',
    "lessons/depot/lesson.yaml": "title: Depot\npart: Depot\nminutes: 5\nquestions: {}\n",
    "lessons/depot/en.md": "Lamps.\n\n::: run count\n::: run order\n",
    "lessons/depot/scenarios.yaml": "".join(
        f"{name}:\n  title: Lamps\n  question: Please {name} lamps.\n  tools: [{name}]\n  replies:\n"
        f"    - calls: [{{name: {name}, arguments: {{item: lamp}}}}]\n    - text: '{{results}}'\n"
        for name in ("count", "order")
    ),
}
# While `stalled` is a list, what the server sends waits in it.
STALLING = """
window.WebSocket = class extends WebSocket {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", (event) => {
      if (!event.isTrusted) return;
      window.unanswered = false;
      if (!window.stalled) return;
      event.stopImmediatePropagation();
      stalled.push(() => this.dispatchEvent(new MessageEvent("message", { data: event.data })));
    });
  }
  send(data) {
    window.unanswered = true;
    super.send(data);
  }
};
"""
AT_REST = f"""() => {{
  const quiet = !window.unanswered && document.querySelector('{IDLE} .st-key-reconnect')
    && !document.querySelector('{LOADING}');
  window.looks = quiet ? (window.looks ?? 0) + 1 : 0;
  return looks > 3 && !(looks = 0);
}}"""


@pytest.fixture(scope="module")
def depot(browser, tmp_path_factory):
    home = tmp_path_factory.mktemp("depot")
    for name, text in COURSE.items():
        (file := home / "course" / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
    (journal := home / "journal").touch()
    with running_app(home, "--course", str(home / "course"), env={"DEPOT_JOURNAL": str(journal)}) as app:
        yield f"{app.url}/depot", journal


class Wanderer:
    """Keeps a history and a list of runs of its own, to hold the browser's and the lab's against."""

    def __init__(self, page, url, journal, seed):
        self.page, self.url, self.journal, self.dice = page, url, journal, random.Random(seed)
        self.accounted_for = len(self.written())
        self.runs = {}  # By ID: the receipts and the ending that it showed last.
        self.made = Counter()
        page.add_init_script(STALLING)
        visit(page, url)
        set_pace(page)
        self.history, self.at = [page.url], 0

    def written(self):
        return self.journal.read_text().split()

    def rest(self):
        self.page.wait_for_function(AT_REST, polling=40)

    def query(self):
        return dict(parse_qsl(urlsplit(self.page.url).query))

    def button(self, name):
        return widget(self.page, "panel").get_by_role("button", name=name, exact=True)

    def possible(self):
        """Each move's weight. A rare chance is taken more readily."""

        def has(key):
            return widget(self.page, key).locator("button:visible:enabled").count()

        waits = self.button("Approve").count()
        has_written = self.query().get("scenario") == "order" and self.face()[0]
        is_whole = "step" not in self.query()
        return {
            "run": 3,
            "step": 1,
            "link": 1,
            "reload": 1,
            "detour": 1,
            "next": 4 * has("next"),
            "wind": has("back"),
            "approve": 6 * waits,
            "reject": 2 * waits,
            "fork": 3 * (has("fork") and is_whole and not has_written),
            "file": bool(self.runs and self.query().get("run") and is_whole and not waits),
            "pick": 2 * bool(self.runs),
            "back": 4 * (self.at > 0),
            "forward": 6 * (self.at < len(self.history) - 1),
        }

    def prepare(self, move):
        """Does all of a move but its last action, and returns that."""
        page, scenario = self.page, self.dice.choice(["count", "order"])
        match move:
            case "run" | "step":
                return lambda: press(page, f"{move}-{scenario}")
            case "next" | "wind":
                return lambda: press(page, "next" if move == "next" else "back")
            case "approve" | "reject":
                return self.button(move.title()).click
            case "fork":
                press(page, "fork")
                widget(page, "fork-form").get_by_role("textbox").fill(f"desk {len(self.runs)}")
                return lambda: press(page, "fork-go")
            case "file":
                press(page, "trace-menu")
                with page.expect_download() as download:
                    page.get_by_role("button", name="Save trace").click()
                file = {
                    "name": "a.json",
                    "mimeType": "text/json",
                    "buffer": download.value.path().read_bytes(),
                }
                return lambda: self.upload(file)
            case "link":
                return lambda: page.goto(f"{self.url}?scenario={scenario}")
            case "pick":
                return lambda: self.pick(self.dice.choice([*self.runs]))
        return {"reload": page.reload, "back": self.back, "forward": self.forward, "detour": self.detour}[
            move
        ]

    def upload(self, file):
        self.page.locator("input[type=file]").set_input_files(file)
        expect(self.page.locator("input[type=file]")).to_have_count(0)

    def pick(self, run):
        press(self.page, "runs-menu")
        press(self.page, f"kept-{run}")
        expect(self.page).to_have_url(re.compile(f"run={run}"))

    def detour(self):
        """One press of Back returns from another page."""
        self.page.get_by_test_id("stTopNavLink").first.click()
        expect(widget(self.page, "motto")).to_be_visible()
        self.rest()
        self.history[self.at + 1 :] = []
        self.page.go_back()
        expect(widget(self.page, "box-run-count")).to_be_visible()

    def back(self):
        self.at -= 1
        self.page.go_back()

    def forward(self):
        self.at += 1
        self.page.go_forward()

    def listed(self):
        press(self.page, "runs-menu")
        expect(self.page.get_by_text("Kept until the app restarts")).to_be_visible()
        self.rest()
        found = set(re.findall(r"st-key-kept-([0-9a-f]{12})", widget(self.page, "kept-runs").inner_html()))
        self.page.keyboard.press("Escape")
        expect(widget(self.page, "kept-runs")).to_have_count(0)
        self.rest()
        return found

    def face(self):
        receipts = re.findall(r"receipt (\d+)", " ".join(self.page.locator(".card.tool").all_inner_texts()))
        assert self.page.locator(".count.tools_run b").inner_text() == str(len(receipts))
        return [*map(int, receipts)], self.page.locator(".ending").all_inner_texts()

    def wander(self):
        weights = self.possible()
        [move] = self.dice.choices([*weights], [*weights.values()])
        before, is_press = (
            self.query().get("run"),
            move in ("run", "step", "next", "approve", "reject", "fork"),
        )
        mishap = self.dice.choice(["", "", "", "late", "reload", "back"]) if is_press else ""
        mishap = "late" if mishap == "back" and not self.at else mishap
        print(move, mishap, self.page.url)
        self.made.update([move, mishap])
        act = self.prepare(move)
        if mishap:
            self.rest()
            self.page.evaluate("window.stalled = []")
        act()
        if mishap:
            self.page.wait_for_function("stalled.length")
            self.page.wait_for_timeout(self.dice.choice([0, 300]))
            {"late": lambda: None, "reload": self.page.reload, "back": self.back}[mishap]()
            self.page.evaluate(
                "const late = window.stalled; window.stalled = null; late?.forEach(go => go())"
            )
        self.rest()
        if mishap in ("reload", "back"):
            self.find_what_became_of(move, before)
        self.check(move, before, surely=mishap not in ("reload", "back"))

    def find_what_became_of(self, move, before):
        """The press may have counted or not. If it began a run, that is in the menu."""
        if "run=" in self.history[self.at]:
            assert self.page.url == self.history[self.at]
        self.history[self.at] = self.page.url
        new = self.listed() - set(self.runs)
        assert len(new) <= (move in ("run", "step", "fork"))
        if run := next(iter(new), before):
            self.pick(run)
            self.rest()

    def check(self, move, before, *, surely):
        if move in ("back", "forward", "reload", "detour"):
            if "run=" in self.history[self.at]:
                assert self.page.url == self.history[self.at]
            self.history[self.at] = self.page.url
        elif move == "link" or self.page.url != self.history[self.at]:
            self.at += 1
            self.history[self.at :] = [self.page.url]

        run, written = self.query().get("run"), self.written()
        new = [*range(self.accounted_for + 1, len(written) + 1)]
        self.accounted_for = len(written)
        allowed = {"approve": [["order"]], **dict.fromkeys(["run", "next", "fork", "link"], ([], ["count"]))}
        assert [written[at - 1] for at in new] in [*allowed.get(move, [[]]), *([] if surely else [[]])]
        if not run:
            expect(self.page.locator(".invitation")).to_be_visible()
            assert not new
            return
        if surely and move in ("run", "step", "fork", "file"):
            assert run not in self.runs
        receipts, ending = self.face()
        known, last_ending = self.runs.get(run, (self.runs[before][0] if move == "file" else [], ending))
        position = self.page.locator(".position").inner_text().rstrip("+").split(" / ")
        if position[0] != position[1]:  # Wound back. The tool runs between the second moment and the third.
            assert self.query()["step"] == position[0] and not new
            assert receipts == (known if int(position[0]) > 2 else [])
            return
        assert receipts == known + new
        if not (run == before and move in ("next", "approve", "reject")):
            assert ending == last_ending
        assert "cancelled" not in ending[0]
        self.runs[run] = receipts, ending
        if move in ("run", "step", "fork", "file", "link"):  # Only a new run can push another out.
            assert self.listed() == set(self.runs)

    def look_at_every_run(self):
        for run, face in self.runs.items():
            self.pick(run)
            self.rest()
            assert self.face() == face
        assert len(self.written()) == self.accounted_for


@pytest.mark.parametrize("seed", range(int(os.environ.get("TEST_SEEDS", 1))))
def test_the_panel_agrees_with_the_tools_and_nothing_is_out_of_reach(depot, page, seed):
    learner = Wanderer(page, *depot, seed)
    while learner.made.total() < 2 * MOVES or not learner.made.keys() >= learner.possible().keys():
        learner.wander()
    learner.look_at_every_run()
