from tests.support.runs import run_async
from toolcall_lab.course.prepare import own_source, scenario_spec
from toolcall_lab.course.scenarios import load_scenario
from toolcall_lab.runs.run import Run
from toolcall_lab.ui.runs import feed
from toolcall_lab.ui.state.shelf import KeptRun


class Socket:
    def __init__(self):
        self.rows = []

    async def send_json(self, message):
        self.rows.append(message["places"]["rows"][1][0])


def rows_sent():
    scenario, socket = load_scenario("order-status", "en"), Socket()
    run = Run(scenario_spec(scenario, own_source(scenario, {}, 0.03, "chat")))
    shown = KeptRun.of([run])
    run.start(shown.seen)
    painted = feed.Feed(shown, lambda runs: {"rows": [f"{runs[0].event_count} {bool(runs[0].ended)}"]})
    run_async(painted.send_to(socket, "ticket"))
    assert socket.rows[-1] == f"{len(run.log)} True"
    return socket.rows


def test_a_lone_run_is_drawn_as_it_grows():
    assert len(rows_sent()) > 3


def test_in_a_crowd_only_the_rows_between_the_first_and_the_last_wait(monkeypatch):
    monkeypatch.setattr(feed, "FRAMES_A_SECOND", 1e-6)
    assert len(rows_sent()) <= 3
    assert not feed._sending
