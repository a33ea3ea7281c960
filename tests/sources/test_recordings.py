from dataclasses import replace

import pytest

from toolcall_lab.course.prepare import scenario_spec
from toolcall_lab.course.scenarios import load_scenario
from toolcall_lab.runs.run import Run


@pytest.mark.parametrize(("between_words", "ending"), [("\n    ", "answered"), (" not ", "model_error")])
def test_a_description_may_differ_in_indentation_only(between_words, ending):
    spec = scenario_spec(load_scenario("needless-call", "en"))
    [tool] = spec.tools
    changed = tool.model_copy(update={"description": between_words.join(tool.description.split())})
    assert Run(replace(spec, tools=[changed])).start().wait().ending == ending
