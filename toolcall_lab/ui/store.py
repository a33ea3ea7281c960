"""The pages' way to whatever loads SQLAlchemy, so that the first paint does not wait for it."""

from typing import TYPE_CHECKING

from toolcall_lab.ui.lazy import LazyModule

__all__ = ["bar", "database", "instructor", "poll", "progress", "room", "shared_model"]

if TYPE_CHECKING:
    from toolcall_lab.classroom import instructor, progress, room, shared_model
    from toolcall_lab.classroom import store as database
    from toolcall_lab.ui.pages.classroom import bar, poll
else:
    database = LazyModule("classroom.store")
    progress = LazyModule("classroom.progress")
    room = LazyModule("classroom.room")
    instructor = LazyModule("classroom.instructor")
    shared_model = LazyModule("classroom.shared_model")
    bar = LazyModule("ui.pages.classroom.bar")
    poll = LazyModule("ui.pages.classroom.poll")
