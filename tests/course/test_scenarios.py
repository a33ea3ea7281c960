"""Every claim in a scenario's `expect` block is held to a real run, in both languages."""

import pytest

from tests.support.scenario_runs import facts, finish, texts
from toolcall_lab.course.scenarios import load_scenario, scenario_names
from toolcall_lab.text import LANGUAGES


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", scenario_names())
def test_the_run_shows_what_the_scenario_claims(name, language):
    scenario = load_scenario(name, language)
    claims = {key: value for key, value in scenario.expect.items() if key not in ("decisions", "attach")}
    assert "ending" in claims
    run, transcript = finish(scenario)
    for claim, expected in claims.items():
        where, _, verb = claim.rpartition("_")
        if verb in ("has", "lacks"):
            text = texts(transcript)[where]
            assert [phrase for phrase in expected if (phrase in text) != (verb == "has")] == [], text
        else:
            assert facts(run, transcript)[claim] == expected, claim
