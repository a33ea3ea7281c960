"""Keep whether a held question's run has started, and whether its answer is revealed."""

from alembic import op
from sqlalchemy import Column, Text

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("held_answers", Column("stage", Text, nullable=False, server_default="voting"))
