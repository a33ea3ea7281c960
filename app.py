"""Toolcall Lab. Start it with `streamlit run app.py`."""

from functools import partial

import streamlit as st

from toolcall_lab.course.lessons import load_lessons
from toolcall_lab.paths import APP_ROOT
from toolcall_lab.ui import shell, web
from toolcall_lab.ui.pages.classroom import news
from toolcall_lab.ui.pages.lesson.page import draw_lesson
from toolcall_lab.ui.runs import feed
from toolcall_lab.ui.state.visitor import t

LAB_PAGES = ["compare", "playground", "evaluate", "watch", "glossary"]


def page(name: str, url_path: str | None = None, *, default: bool = False) -> st.Page:
    file = APP_ROOT / "pages" / f"{name}.py"
    return st.Page(file, title=t(f"app.{name}"), url_path=url_path or name, default=default)


def main() -> None:
    visitor = shell.begin()
    menu = {"": [page("home", default=True)]}
    for lesson in load_lessons(visitor.language).values():
        entry = st.Page(
            partial(draw_lesson, lesson), title=f"{lesson.number}. {lesson.title}", url_path=lesson.slug
        )
        menu.setdefault(lesson.part, []).append(entry)
    menu[t("app.lab")] = [page(name) for name in LAB_PAGES]
    menu[t("app.set_up")] = [page("model"), page("classroom", "class")]
    shell.show(menu)


# With a callable, a deep link runs `main` too, even as the first request after a start.
app = st.App(
    main,
    routes=[*web.ROUTES, *news.ROUTES, *feed.ROUTES],
    middleware=web.MIDDLEWARE,
    on_script_error=shell.report_error,
)
