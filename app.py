"""Toolcall Lab. Start it with `streamlit run app.py`."""

from functools import cache, partial

import streamlit as st

from toolcall_lab.course.lessons import load_lessons
from toolcall_lab.paths import APP_ROOT
from toolcall_lab.text import Language
from toolcall_lab.ui import shell, web
from toolcall_lab.ui.pages.classroom import news
from toolcall_lab.ui.pages.lesson.page import draw_lesson
from toolcall_lab.ui.runs import feed
from toolcall_lab.ui.state import owner
from toolcall_lab.ui.state.visitor import acting_as, t

LAB_PAGES = ["compare", "playground", "evaluate", "watch", "glossary"]
ROUTES = [*web.ROUTES, *owner.ROUTES, *news.ROUTES, *feed.ROUTES]


def page(name: str, url_path: str | None = None, *, default: bool = False) -> st.Page:
    file = APP_ROOT / "pages" / f"{name}.py"
    return st.Page(file, title=t(f"app.{name}"), url_path=url_path or name, default=default)


@cache
def menu(language: Language) -> dict[str, list[st.Page]]:
    sections = {"": [page("home", default=True)]}
    for lesson in load_lessons(language).values():
        entry = st.Page(
            partial(draw_lesson, lesson), title=f"{lesson.number}. {lesson.title}", url_path=lesson.slug
        )
        sections.setdefault(lesson.part, []).append(entry)
    sections[t("app.lab")] = [page(name) for name in LAB_PAGES]
    sections[t("app.set_up")] = [page("model"), page("classroom", "class")]
    return sections


def main() -> None:
    with acting_as(visitor := shell.begin()):
        shell.show(menu(visitor.language))


# With a callable, a deep link runs `main` too, even as the first request after a start.
app = st.App(main, routes=ROUTES, middleware=web.middleware(ROUTES), on_script_error=shell.report_error)
