"""A lesson now needs its exercise too. One that was complete by its answers alone stays complete."""

from alembic import op
from sqlalchemy import Text, bindparam, text

revision = "0004"
down_revision = "0003"

QUESTIONS = {
    "approval": ["while-waiting", "same-call-twice", "refund-timeout"],
    "bind-tools": ["after-invoke", "is-it-final", "lost-binding"],
    "build-the-graph": ["after-tools", "no-reducer", "evidence"],
    "debugging": ["what-ok-proves", "third-fault", "forced", "what-leaves"],
    "define-a-tool": ["what-is-sent", "wrong-unit", "whose-fault"],
    "limits": ["at-the-limit", "double-it", "hits-limit"],
    "manual-execution": ["how-many-calls", "one-missing", "refused-call"],
    "memory": ["that-order", "what-is-sent", "one-thread"],
    "prebuilt-agent": ["same-request", "tool-raises", "fair-test"],
    "several-tools": ["who-orders", "rule-broken", "stale-index"],
    "tool-errors": ["empty-results", "database-down", "keep-out"],
    "why-tools": ["no-tool", "first-reply", "chain-or-agent"],
}
ANSWERED_ALL = """
    SELECT learner_id FROM answers WHERE lesson = :lesson AND question IN :questions
    GROUP BY learner_id HAVING count(*) = :count
"""
STEPS = (
    f"""INSERT INTO lesson_work (learner_id, lesson) SELECT learner_id, :lesson FROM ({ANSWERED_ALL}) AS done
        WHERE learner_id NOT IN (SELECT learner_id FROM lesson_work WHERE lesson = :lesson)""",
    f"UPDATE lesson_work SET completed = true WHERE lesson = :lesson AND learner_id IN ({ANSWERED_ALL})",
)


def upgrade() -> None:
    keep_complete(QUESTIONS)


def keep_complete(asked: dict[str, list[str]]) -> None:
    for lesson, questions in asked.items():
        for step in STEPS:
            statement = text(step).bindparams(
                bindparam("questions", expanding=True), bindparam("lesson", type_=Text)
            )
            op.get_bind().execute(
                statement, {"lesson": lesson, "questions": questions, "count": len(questions)}
            )
