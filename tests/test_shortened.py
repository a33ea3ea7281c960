from hypothesis import given, settings
from hypothesis import strategies as st

from toolcall_lab.text import shortened


@settings(derandomize=True, database=None, deadline=None)
@given(st.text("ab{}가", max_size=12), st.integers(0, 8), st.integers(0, 8))
def test_a_text_is_whole_or_shows_where_and_how_much_was_cut(text, start, end):
    first, *cut = shortened(text, start, end=end, mark="|{count}|").split("|")
    if len(text) <= start + end:
        assert (first, cut) == (text, [])
    else:
        count, last = cut
        assert text.startswith(first) and text.endswith(last)
        assert (len(first), int(count), len(last)) == (start, len(text) - start - end, end)
