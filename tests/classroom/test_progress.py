import pytest
from sqlalchemy import select

from toolcall_lab.classroom import progress
from toolcall_lab.classroom.errors import Refused
from toolcall_lab.classroom.records import Progress
from toolcall_lab.classroom.tables import learners, lesson_work, metadata


def work_through(store, token):
    progress.visit_lesson(store, token, "loop")
    progress.save_answer(store, token, "loop", "who-runs", "b")
    progress.save_code(store, token, "loop", "print('안녕')\r\n")
    progress.record_attempt(store, token, "loop", passed=True)
    progress.record_attempt(store, token, "loop", passed=False)
    progress.complete_lesson(store, token, "intro")
    return Progress({"loop/who-runs": "b"}, {"loop": "print('안녕')\r\n"}, {"loop"}, {"intro"}, "loop")


def all_rows(store):
    with store.read() as db:
        return [row for table in metadata.sorted_tables for row in db.execute(select(table))]


def test_progress_is_kept_per_browser_and_reset_per_browser(store):
    expected = work_through(store, "ann")
    work_through(store, "bob")
    progress.reset_progress(store, "bob")
    assert progress.load_progress(store, "ann") == expected
    assert progress.load_progress(store, "bob") == Progress()


def test_an_unknown_browser_leaves_nothing_behind(store):
    assert progress.load_progress(store, "stranger") == Progress()
    progress.reset_progress(store, "stranger")
    assert all_rows(store) == []


def test_the_token_is_not_stored(store):
    work_through(store, "very-secret-token")
    assert "very-secret-token" not in str(all_rows(store))


def test_an_empty_token_is_nobody(store):
    with pytest.raises(ValueError, match="needs a token"):
        progress.complete_lesson(store, "", "intro")
    assert all_rows(store) == []


def test_tabs_that_answer_at_once_agree_on_the_first_answer(store, together):
    standing = together(8, lambda tab: progress.save_answer(store, "ann", "loop", "q", str(tab)))
    assert set(standing) == {progress.load_progress(store, "ann").answers["loop/q"]}


def test_processes_that_start_together_migrate_once_and_lose_no_write(url, in_processes, request):
    script = """
        from toolcall_lab.classroom.progress import record_attempt
        for _ in range(20):
            record_attempt(open_store(url), "ann", "loop", passed=False)
    """
    in_processes(3, url, script)
    with request.getfixturevalue("store").read() as db:
        assert db.scalars(select(lesson_work.c.failures)).all() == [60]


def test_an_emptied_draft_is_still_a_draft(store):
    progress.save_code(store, "ann", "loop", "x = 1")
    progress.save_code(store, "ann", "loop", "")
    assert progress.load_progress(store, "ann").code == {"loop": ""}


def test_a_refused_draft_leaves_the_saved_one(store):
    longest = "가" * progress.MAX_CODE
    progress.save_code(store, "ann", "loop", longest)
    for code, message in [
        (longest + "x", "100,000"),
        ("a\0", "cannot be saved"),
        ("\ud800", "cannot be saved"),
    ]:
        with pytest.raises(Refused, match=message):
            progress.save_code(store, "ann", "loop", code)
    assert progress.load_progress(store, "ann").code == {"loop": longest}


def test_a_repeat_visit_is_noted_only_once_the_last_note_is_stale(store, advance):
    def seconds_since_seen(wait, lesson):
        advance(wait)
        progress.visit_lesson(store, "ann", lesson)
        with store.read() as db:
            return store.now() - db.scalar(select(learners.c.last_seen))

    visits = [(0, "loop"), (10, "loop"), (25, "loop"), (1, "intro")]
    assert [seconds_since_seen(*visit) for visit in visits] == [0, 10, 0, 0]
