"""Void matches, and the ladder for programs."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("matches", sa.Column("voided_at", sa.BigInteger()))

    op.add_column("matches", sa.Column("among_programs", sa.Boolean()))
    # The rest stay null. Only their archives say which were friendlies, so a server looks at each.
    op.execute(
        "UPDATE matches SET among_programs = FALSE WHERE EXISTS"
        " (SELECT 1 FROM seats WHERE match_id = matches.id AND player_id IS NOT NULL AND NOT automated)"
    )
    undecided = sa.text("among_programs IS NULL")
    op.create_index(
        "ix_matches_undecided",
        "matches",
        ["ended_at", "id"],
        sqlite_where=undecided,
        postgresql_where=undecided,
    )

    for name in ("program_mu", "program_sigma", "program_rating"):
        op.add_column("careers", sa.Column(name, sa.Double()))
    op.add_column(
        "careers", sa.Column("program_rated_matches", sa.Integer(), nullable=False, server_default="0")
    )
    op.add_column(
        "careers", sa.Column("program_rated_at", sa.BigInteger(), nullable=False, server_default="0")
    )
    op.create_index("ix_careers_best_program", "careers", ["game", "program_rating", "player_id"])
