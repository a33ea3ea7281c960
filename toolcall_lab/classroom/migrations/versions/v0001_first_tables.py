"""The first tables."""

from alembic import op
from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Integer,
    LargeBinary,
    Text,
    false,
)

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "classes",
        Column("id", Integer, primary_key=True),
        Column("code", Text, nullable=False),
        Column("link_code", Text, nullable=False),
        Column("passcode_salt", LargeBinary, nullable=False),
        Column("passcode_hash", LargeBinary, nullable=False),
        Column("invitation", JSON(none_as_null=True)),
        Column("invitations_sent", Integer, nullable=False, server_default="0"),
        Column("learner_budget", BigInteger, nullable=False, server_default="0"),
        Column("class_budget", BigInteger, nullable=False, server_default="0"),
        Column("tokens_spent", BigInteger, nullable=False, server_default="0"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "learners",
        Column("id", Integer, primary_key=True),
        Column("last_lesson", Text),
        Column("last_seen", Double, nullable=False),
        Column("transfer_hash", Text, unique=True),
        Column("class_id", Integer, ForeignKey("classes.id", ondelete="CASCADE"), index=True),
        Column("nickname", Text),
        Column("nickname_key", Text, unique=True),
        Column("tokens_spent", BigInteger, nullable=False, server_default="0"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "browsers",
        Column("token_hash", Text, primary_key=True),
        Column("own_learner_id", Integer, ForeignKey("learners.id", ondelete="SET NULL")),
        Column("adopted_learner_id", Integer, ForeignKey("learners.id", ondelete="SET NULL")),
        Column("instructor_of", Integer, ForeignKey("classes.id", ondelete="SET NULL")),
    )
    op.create_table(
        "answers",
        Column("learner_id", Integer, ForeignKey("learners.id", ondelete="CASCADE"), primary_key=True),
        Column("lesson", Text, primary_key=True),
        Column("question", Text, primary_key=True),
        Column("choice", Text, nullable=False),
    )
    op.create_table(
        "lesson_work",
        Column("learner_id", Integer, ForeignKey("learners.id", ondelete="CASCADE"), primary_key=True),
        Column("lesson", Text, primary_key=True),
        Column("code", Text),
        Column("failures", Integer, nullable=False, server_default="0"),
        Column("passed", Boolean, nullable=False, server_default=false()),
        Column("completed", Boolean, nullable=False, server_default=false()),
    )
    op.create_table(
        "held_answers",
        Column("class_id", Integer, ForeignKey("classes.id", ondelete="CASCADE"), primary_key=True),
        Column("lesson", Text, primary_key=True),
        Column("question", Text, primary_key=True),
    )
    op.create_table(
        "wrong_guesses",
        Column("id", Integer, primary_key=True),
        Column("kind", Text, nullable=False),
        Column("token_hash", Text, nullable=False),
        Column("address_hash", Text, nullable=False),
        Column("made_at", Double, nullable=False),
    )
    op.create_table(
        "reservations",
        Column("id", Integer, primary_key=True),
        Column("class_id", Integer, ForeignKey("classes.id", ondelete="CASCADE"), nullable=False),
        Column("learner_id", Integer, ForeignKey("learners.id", ondelete="SET NULL")),
        Column("tokens", BigInteger, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "tickets",
        Column("id", Integer, primary_key=True),
        Column("holder", Text, nullable=False, unique=True),
        Column("expires_at", Double, nullable=False),
        sqlite_autoincrement=True,
    )
