"""The tables. A change here needs a migration, and `REVISION` names the latest one."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    false,
)

REVISION = "0006"

# `sqlite_autoincrement` keeps SQLite from reusing the ID of a deleted row, which a caller may still hold.
metadata = MetaData()

# A database holds at most one class.
classes = Table(
    "classes",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("code", Text, nullable=False),
    Column("link_code", Text, nullable=False),
    Column("passcode_salt", LargeBinary, nullable=False),
    Column("passcode_hash", LargeBinary, nullable=False),
    Column("invitation", JSON(none_as_null=True)),
    Column("invitations_sent", Integer, nullable=False, server_default="0"),
    Column("learner_budget", BigInteger, nullable=False, server_default="0"),
    Column("class_budget", BigInteger, nullable=False, server_default="0"),
    Column("syllabus", JSON(none_as_null=True)),  # Every lesson that it was ever opened with.
    Column("tokens_spent", BigInteger, nullable=False, server_default="0"),
    sqlite_autoincrement=True,
)

learners = Table(
    "learners",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("last_lesson", Text),
    Column("last_seen", Double, nullable=False),
    Column("transfer_hash", Text, unique=True),
    Column("class_id", Integer, ForeignKey("classes.id", ondelete="CASCADE"), index=True),
    Column("nickname", Text),
    Column("nickname_key", Text, unique=True),
    Column("invitation_seen", Integer, nullable=False, server_default="0"),
    Column("tokens_spent", BigInteger, nullable=False, server_default="0"),
    sqlite_autoincrement=True,
)

# A browser acts as the learner it adopted with a transfer code, or else as its own.
browsers = Table(
    "browsers",
    metadata,
    Column("token_hash", Text, primary_key=True),
    Column("own_learner_id", Integer, ForeignKey("learners.id", ondelete="SET NULL")),
    Column("adopted_learner_id", Integer, ForeignKey("learners.id", ondelete="SET NULL")),
    Column("brought_seat", Boolean, nullable=False, server_default=false()),  # To the adopted learner.
    Column("instructor_of", Integer, ForeignKey("classes.id", ondelete="SET NULL")),
)

answers = Table(
    "answers",
    metadata,
    Column("learner_id", Integer, ForeignKey("learners.id", ondelete="CASCADE"), primary_key=True),
    Column("lesson", Text, primary_key=True),
    Column("question", Text, primary_key=True),
    Column("choice", Text, nullable=False),
    Column("late", Boolean, nullable=False, server_default=false()),  # Chosen while the answer was revealed.
)

lesson_work = Table(
    "lesson_work",
    metadata,
    Column("learner_id", Integer, ForeignKey("learners.id", ondelete="CASCADE"), primary_key=True),
    Column("lesson", Text, primary_key=True),
    Column("code", Text),
    Column("failures", Integer, nullable=False, server_default="0"),
    Column("passed", Boolean, nullable=False, server_default=false()),
    # Complete under an earlier rule. Otherwise completion follows from the answers and the exercise.
    Column("completed", Boolean, nullable=False, server_default=false()),
)

# What opens a lesson further: a scenario that was run, or "LESSON/whole" if the learner skipped on.
milestones = Table(
    "milestones",
    metadata,
    Column("learner_id", Integer, ForeignKey("learners.id", ondelete="CASCADE"), primary_key=True),
    Column("name", Text, primary_key=True),
)

held_answers = Table(
    "held_answers",
    metadata,
    Column("class_id", Integer, ForeignKey("classes.id", ondelete="CASCADE"), primary_key=True),
    Column("lesson", Text, primary_key=True),
    Column("question", Text, primary_key=True),
    Column("stage", Text, nullable=False, server_default="voting"),  # Then "running", then "revealed".
)

wrong_guesses = Table(
    "wrong_guesses",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("token_hash", Text, nullable=False),
    Column("address_hash", Text, nullable=False),
    Column("made_at", Double, nullable=False),
)

reservations = Table(
    "reservations",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("class_id", Integer, ForeignKey("classes.id", ondelete="CASCADE"), nullable=False),
    Column("learner_id", Integer, ForeignKey("learners.id", ondelete="SET NULL")),
    Column("tokens", BigInteger, nullable=False),
    sqlite_autoincrement=True,
)

# The queue for the shared model, in the order of `id`.
tickets = Table(
    "tickets",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("holder", Text, nullable=False, unique=True),
    Column("expires_at", Double, nullable=False),
    sqlite_autoincrement=True,
)
