"""The final project in the page. `test_course.py` passes it in both languages."""

import re

from playwright.sync_api import expect

from tests.support.browser import free_port, press, running_app, settle, visit, widget
from tests.support.learner import solve
from toolcall_lab.course.project import whole_loop

SLUG = "your-own-agent"


def test_from_red_to_green_through_a_reload_and_a_restart(page, tmp_path):
    box, panel, port = widget(page, "box-exercise"), widget(page, "panel"), free_port()
    completed = page.locator(".ending.answered", has_text="Lesson complete")

    def drill(code):
        box.get_by_role("textbox").press("ControlOrMeta+a")
        page.keyboard.insert_text(code)
        page.keyboard.press("Control+Enter")

    with running_app(tmp_path, port=port) as app:
        visit(page, f"{app.url}/{SLUG}")
        press(page, "missing-_exercise")
        box.get_by_role("button", name="Drill", exact=True).click()
        expect(box.get_by_text("3 of 16 pass")).to_be_in_viewport()
        expect(panel.locator(".chip.title")).to_have_text("parallel-calls")
        expect(widget(page, "box-fault-parallel-calls")).to_contain_text("Results that it sent: 1")
        expect(panel.locator(".count.tools_run b")).to_have_text("1")
        settle(page)

        press(page, "fault-unknown-tool")
        expect(widget(page, "box-fault-unknown-tool")).to_contain_text(re.compile(r"Line \d+: .*KeyError"))
        expect(panel).to_contain_text("summon_a_courier")
        settle(page)
        address = page.url
        visit(page, address)
        expect(panel).to_contain_text("summon_a_courier")
        expect(widget(page, "box-fault-unknown-tool").locator("a")).to_have_attribute(
            "href", re.compile("tool-errors.*section=")
        )
        assert "run=" in address and page.url == address

        press(page, "fault-broken-json")
        expect(panel.locator(".call .chip.bad")).to_have_text("not a JSON object")
        settle(page)
        drill(whole_loop(SLUG, "step_2.py").replace(".invoke(call)", ".invoke(call['arguments'])"))
        expect(box).to_contain_text("The panel shows this run")
        expect(panel.locator(".card.tool")).to_contain_text("The tool failed")
        settle(page)
        drill("def ask(model, question):\n    return model.stream(question)")
        expect(box).to_contain_text("Not graded")
        expect(completed).to_have_count(0)
        settle(page)
        solve(page, whole_loop(SLUG, "step_3.py"))
        expect(completed).to_be_visible()

    with running_app(tmp_path, port=port) as app:
        visit(page, f"{app.url}/{SLUG}")
        expect(box.locator(".chip.good")).to_have_count(16)
        expect(box.get_by_role("textbox")).to_contain_text("FINISHED")
        expect(completed).to_be_visible()
        assert "Traceback" not in app.log.read_text()
