import subprocess
import sys

import pytest

from toolcall_lab.settings.environment import Settings
from toolcall_lab.settings.presets import PRESETS
from toolcall_lab.settings.servers import resolve_server


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_each_preset_has_a_one_line_hint_in_both_languages(preset):
    assert preset.hint("en") != preset.hint("ko")
    assert "\n" not in preset.hint("en") + preset.hint("ko")
    assert preset.label("ko")


@pytest.mark.parametrize("preset", [preset for preset in PRESETS.values() if preset.base_url])
def test_a_preset_is_either_on_this_computer_or_takes_a_key_over_https(preset):
    assert preset.base_url.startswith("https://" if preset.needs_key else "http://localhost:")
    assert bool(preset.key_url) == preset.needs_key
    assert resolve_server(Settings(), base_url=preset.base_url, api_key="k").base_url == preset.base_url


def test_what_a_page_needs_at_start_up_imports_nothing_heavy():
    code = (
        "import sys, toolcall_lab.settings.environment, toolcall_lab.sources.local.model\n"
        "print({'langchain_core', 'langsmith', 'openai', 'huggingface_hub', 'xllamacpp'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
