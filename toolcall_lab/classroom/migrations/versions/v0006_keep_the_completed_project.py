"""The final project now needs its drill. One that was complete by its answers stays complete."""

from toolcall_lab.classroom.migrations.versions.v0004_keep_completed_lessons import keep_complete

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    keep_complete({"your-own-agent": ["first-slip", "all-green", "which-tool"]})
