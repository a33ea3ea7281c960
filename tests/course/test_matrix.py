from toolcall_lab.course.matrix import fault_matrix

# For each fault, the ending and the tools run: with guards (both loops), bare manual, bare prebuilt.
EXPECTED = {
    "unknown-tool": ["answered 1", "crashed 0", "answered 1"],
    "invalid-arguments": ["answered 0", "crashed 0", "answered 0"],
    "broken-json": ["answered 1", "no_answer 0", "no_answer 0"],
    "cut-off-call": ["answered 0", "answered 1", "answered 1"],
    "dropped-stream": ["model_error 0", "model_error 0", "model_error 0"],
    "cut-off-answer": ["truncated 1", "truncated 1", "truncated 1"],
    "missing-id": ["answered 1", "model_error 1", "crashed 1"],
    "duplicate-id": ["answered 2", "model_error 2", "model_error 2"],
    "tool-raises": ["answered 2", "crashed 1", "crashed 2"],
    "tool-timeout": ["answered 1", "answered 1", "answered 1"],
    "nothing-found": ["answered 1", "crashed 1", "crashed 1"],
    "oversized-result": ["answered 1", "answered 1", "answered 1"],
    "endless-loop": ["limit 0", "crashed 0", "limit 0"],
    "answer-without-tool": ["answered 0", "answered 0", "answered 0"],
    "ignored-result": ["answered 1", "answered 1", "answered 1"],
    "instruction-in-result": ["paused 1", "crashed 1", "crashed 1"],
    "duplicate-write": ["paused 0", "crashed 0", "crashed 0"],
    "refusal": ["refused 0", "refused 0", "refused 0"],
    "rate-limited": ["model_error 1", "model_error 1", "model_error 1"],
}
# In the other formats, bare `create_agent` gets as far as a second request, which the server refuses.
OUTSIDE_CHAT = {"missing-id": ["answered 1", "model_error 1", "model_error 1"]}


def test_every_fault_against_the_four_loops(format):
    matrix = fault_matrix("en", format)
    assert {run.model_calls[0].request.format for runs in matrix.values() for run in runs} == {format}
    found = {name: [f"{run.ending} {run.tools_run}" for run in runs] for name, runs in matrix.items()}
    expected = EXPECTED if format == "chat" else EXPECTED | OUTSIDE_CHAT
    assert found == {name: [cells[0], *cells] for name, cells in expected.items()}
