"""A key that a server echoes is in no event, however it is cut up."""

import json
import re

import pytest

from tests.support.model_server import chunk
from tests.support.runs import first, part, source_for, start, stream
from toolcall_lab.trace.files import write_trace

KEY = "sk-Zq7Xw2Vt9Rm4Kp6Jn8Hd3Fb5"
PIECES = re.findall(".{1,5}", KEY)
OPENING = [part('{"text": "', "echo", f"call_{index}", index) for index in (0, 1)]
ECHOES = {
    "text": stream(*(chunk({"content": piece}) for piece in ["Key: ", *PIECES, "."]), finish="stop"),
    "reasoning": stream(*(chunk({"reasoning": p}) for p in PIECES), chunk({"content": "Hi"}), finish="stop"),
    "refusal": stream(*(chunk({"refusal": piece}) for piece in PIECES), finish="stop"),
    "cut off": stream(*(chunk({"content": piece}) for piece in PIECES[:-1]), finish="length"),
    "escaped": stream(chunk({"content": KEY}).replace(b"-", b"\\u002d"), finish="stop"),
    "arguments": stream(OPENING[0], *map(part, [*PIECES, '"}'])),
    "parallel arguments": stream(*OPENING, *(part(p, index=i) for p in [*PIECES, '"}'] for i in (0, 1))),
}


@pytest.mark.parametrize("echo", ECHOES)
def test_no_piece_of_the_key_is_in_the_trace(serve, echo):
    run = start(source_for(serve(first(ECHOES[echo])), api_key=KEY))
    transcript = run.wait()
    trace = write_trace(run.log.since()).decode()
    assert "[key]" in trace
    assert [piece for piece in PIECES[1:-1] if piece in trace] == []
    lines = transcript.model_calls[0].response.raw.split("\n\n")
    assert all(json.loads(line.removeprefix("data: ")) for line in lines if "{" in line)
