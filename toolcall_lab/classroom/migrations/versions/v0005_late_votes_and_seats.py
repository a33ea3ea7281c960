"""Keep late votes, answered invitations, seats that came with a transfer, and the lessons offered."""

from alembic import op
from sqlalchemy import JSON, Boolean, Column, Integer, false

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("answers", Column("late", Boolean, nullable=False, server_default=false()))
    op.add_column("learners", Column("invitation_seen", Integer, nullable=False, server_default="0"))
    op.add_column("browsers", Column("brought_seat", Boolean, nullable=False, server_default=false()))
    op.add_column("classes", Column("syllabus", JSON(none_as_null=True)))
