from hypothesis import given, settings
from hypothesis import strategies as st

from toolcall_lab.trace.events import Ended, Resumed
from toolcall_lab.trace.log import EventLog
from toolcall_lab.ui.state import shelf
from toolcall_lab.ui.state.shelf import MAX_KEPT, KeptRun, Shelf


class Idle:
    def __init__(self, *events):
        self.log = EventLog(events)

    def stop(self):
        self.log.append(Ended("cancelled"))


KINDS = {
    "pressed": lambda: KeptRun.of([Idle()], link={"scenario": "any"}),
    "decided": lambda: KeptRun.of([Idle(Resumed())], link={"scenario": "any"}),
    "played": lambda: KeptRun.of([Idle()]),
    "file": lambda: KeptRun([EventLog()], file="trace.json"),
}


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.lists(st.sampled_from([*KINDS, "pressed"]) | st.integers(0, 99), min_size=80, max_size=120))
def test_only_more_of_its_own_sort_pushes_a_run_out_and_only_that_stops_it(moves):
    kept, made, recent = Shelf(), [], {True: [], False: []}
    for move in moves:
        if isinstance(move, str):
            made.append(run := KINDS[move]())
            run.id, sort = str(len(made)), recent[move == "pressed"]
            kept.add(run)
        elif run := kept.get(str(move)):
            kept.note_shown("", run.id)
            sort = next(each for each in recent.values() if run in each)
            sort.remove(run)
        else:
            continue
        sort[:] = [*sort, run][-MAX_KEPT:]
        assert set(kept) == {*recent[True], *recent[False]}
        assert all(each.logs[0].ended != (each in set(kept)) for each in made if each.runs)


def test_a_heavy_file_goes_before_lighter_and_older_ones_but_not_while_it_is_the_newest(monkeypatch):
    monkeypatch.setattr(shelf, "MAX_WEIGHT", 100)
    kept, seen = Shelf(), []
    for name, weight in (("light", 10), ("heavy", 500), ("next", 10)):
        file = KINDS["file"]()
        file.id, file.logs[0].weight = name, weight
        kept.add(file)
        seen.append([each.id for each in kept])
    assert seen[1:] == [["heavy", "light"], ["next", "light"]]
