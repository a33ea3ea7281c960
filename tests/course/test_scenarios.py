"""Every claim in a scenario's `expect` block is held to a real run, in both languages."""

import pytest

from toolcall_lab.course.claims import broken_claims
from toolcall_lab.course.scenarios import load_scenario, scenario_names
from toolcall_lab.text import LANGUAGES


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", scenario_names())
def test_the_run_shows_what_the_scenario_claims(name, language):
    scenario = load_scenario(name, language)
    assert scenario.expect.ending
    assert list(broken_claims(scenario)) == []
