"""Working through a lesson in a browser, block by block."""

import re

from playwright.sync_api import expect

from tests.support.browser import expand, press, settle, widget
from toolcall_lab.course.scenarios import load_scenario
from toolcall_lab.course.tables import table_rows
from toolcall_lab.exercises.loading import load_exercise
from toolcall_lab.text import say


def take_lesson(page, lesson, *, right=True, after=lambda block: None):
    """`right` says whether the questions are answered rightly. `after` is called once each block is done."""
    expect(page.locator("h1")).to_have_text(lesson.title)
    settle(page)
    for at, block in enumerate(lesson.blocks):
        if block.kind in ("predict", "check"):
            question = lesson.questions[block.names[0]]
            choice = next(choice for choice in question.choices if choice.right == right)
            press(page, f"choice-{question.id}-{choice.id}")
            expect(widget(page, f"question-{question.id}").locator(".choice.mine")).to_be_visible()
        elif block.kind == "run":
            for name in block.names:
                run(page, load_scenario(name, lesson.language), block.options)
        elif block.kind == "call":
            call(page, block)
        elif block.kind == "formats":
            expect(page.locator(".formats")).to_contain_text(re.compile("tool_use_id.*output.*stop_reason"))
        elif block.kind == "table":
            read_table(page, lesson, block.names[0])
        elif block.kind == "aside":
            expand(page, f"aside-{lesson.slug}-{at}")
            for inner in (each for each in block.inside if each.kind == "call"):
                call(page, inner)
        elif block.kind == "exercise":
            solve(page, load_exercise(lesson.slug).solution)
        elif block.kind == "project":
            expect(page.get_by_text(say("lesson.completed", lesson.language), exact=True)).to_have_count(0)
            last_hint = page.get_by_test_id("stExpander").locator("pre code").nth(2)
            expect(last_hint).to_contain_text("too many model calls")
            solve(page, last_hint.inner_text())
        else:
            continue
        settle(page)
        after(block)
    explained = page.locator(f".choice.mine.{'right' if right else 'wrong'}")
    expect(explained).to_have_count(len(lesson.questions))
    expect(page.get_by_text(say("lesson.completed", lesson.language), exact=True)).to_be_visible()


def call(page, block):
    key = f"call-{block.names[0].removeprefix('example.')}-{block.line}"
    press(page, f"{key}-go")
    expect(widget(page, f"box-{key}").locator(".direct-result")).to_be_visible()


def run(page, scenario, options):
    """Press Run, act at each pause as the scenario's `expect` block says, and check how the run ends."""
    language, panel = scenario.language, widget(page, "panel")
    press(page, "-".join(["run", scenario.name, *options.values()]))
    settle(page)
    if options.get("view", "messages") != "messages":
        widget(page, "view-choice").get_by_text(say("panel.view_messages", language), exact=True).click()
        settle(page)
    expect(panel.locator(".card.user .text").first).to_have_text(scenario.questions({})[0])
    if (send := panel.get_by_role("button", name=say("pause.run_and_send", language))).count():
        attach = {"own": None, "wrong": -2, "none": -1}[scenario.expect.attach]
        for own, group in enumerate(
            panel.locator("[class*=st-key-pause-]").get_by_test_id("stButtonGroup").all()
        ):
            group.locator("button").nth(own if attach is None else attach).click()
            settle(page)
        send.click()
    for decision in scenario.expect.decisions:
        action = "reject" if decision == "reject" else "approve"
        panel.get_by_role("button", name=say(f"pause.{action}", language)).click()
        settle(page)
    if "bare" in options:  # The scenario's claims are about the guarded loop.
        expect(panel.locator(".ending b")).to_be_visible()
    elif (ending := scenario.expect.ending) == "paused":
        expect(panel.locator(".ending.paused")).to_be_visible()
    else:
        expect(panel.locator(".ending b")).to_have_text(f"{say('panel.ended', language)}: {ending}")


def read_table(page, lesson, name):
    box = widget(page, f"table-{name}")
    expect(box.locator("td").first).to_be_visible()
    typed = dict.fromkeys(list(lesson.tables[name].inputs)[:1], 3.125)
    for key, number in typed.items():
        widget(page, f"typed-{name}-{key}").locator("input").fill(str(number))
        page.keyboard.press("Enter")
        last = table_rows(lesson.slug, name, lesson.language, **typed)[-1][-1]
        expect(box.locator("td").last).to_have_text(f"{last:,.2f}")


def solve(page, code):
    box = widget(page, "box-exercise")
    box.get_by_role("textbox").press("ControlOrMeta+a")
    page.keyboard.insert_text(code)
    page.keyboard.press("Control+Enter")
    expect(box.get_by_test_id("stAlertContentSuccess")).to_be_visible()
