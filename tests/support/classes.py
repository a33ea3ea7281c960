"""What an instructor and a learner do in a browser."""

import re

from playwright.sync_api import expect

from tests.support.browser import expand, press, settle, visit, widget

CLASS = ("--class", "--address", "127.0.0.1")


def printed(app, label):
    return re.search(rf"{label}: (\S+)", app.log.read_text())[1]


def fill(page, key, text):
    widget(page, key).locator("input").fill(text)


def join(page, link, nickname):
    visit(page, link)
    fill(page, "class-nickname", nickname)
    press(page, "class-join-button")
    expect(page.locator("h1")).to_contain_text(nickname)
    settle(page)


def sign_in(page, link, passcode):
    visit(page, link)
    expand(page, "class-sign-in")
    fill(page, "class-passcode", passcode)
    press(page, "class-sign-in-button")
    expect(page.locator(".join-code")).to_be_visible()
    settle(page)
