"""Keep how far each lesson has opened."""

from alembic import op
from sqlalchemy import Column, ForeignKey, Integer, Text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "milestones",
        Column("learner_id", Integer, ForeignKey("learners.id", ondelete="CASCADE"), primary_key=True),
        Column("name", Text, primary_key=True),
    )
