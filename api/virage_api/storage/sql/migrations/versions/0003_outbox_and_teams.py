"""The outbox, and each match's rules version, teams and scores."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "outbox",
        sa.Column("match_id", sa.String(), nullable=False),
        sa.Column("consumer", sa.String(), nullable=False),
        sa.Column("report", sa.LargeBinary(), nullable=False),
        sa.Column("due_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["match_id"], ["archives.match_id"], name="fk_outbox_match_id"),
        sa.PrimaryKeyConstraint("match_id", "consumer", name="pk_outbox"),
    )
    # Until this revision, every game had only its first rules, and neither teams nor scores.
    op.add_column("matches", sa.Column("rules_version", sa.Integer(), nullable=False, server_default="1"))
    op.add_column("seats", sa.Column("team", sa.Integer()))
    op.add_column("seats", sa.Column("score", sa.Integer()))
