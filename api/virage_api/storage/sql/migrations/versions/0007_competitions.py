"""Competitions, with their entrants and rounds."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "competitions",
        sa.Column("id", sa.String(), primary_key=True),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("organiser_id", sa.String(), sa.ForeignKey("players.id"), nullable=False, index=True),
        sa.Column("invite_code", sa.String(), nullable=False),
        sa.Column("game", sa.String(), nullable=False),
        sa.Column("rules_version", sa.Integer(), nullable=False),
        sa.Column("options", sa.String(), nullable=False),
        sa.Column("format", sa.String(), nullable=False),
        sa.Column("table_size", sa.Integer(), nullable=False),
        sa.Column("turn_seconds", sa.Integer(), nullable=False),
        sa.Column("round_seconds", sa.Integer()),
        sa.Column("rated", sa.Boolean(), nullable=False),
        sa.Column("chosen_rounds", sa.Integer()),
        sa.Column("total_rounds", sa.Integer()),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("ended_early", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("starts_at", sa.BigInteger()),
        sa.Column("due_at", sa.BigInteger(), index=True),
        sa.UniqueConstraint("invite_code", name="uq_competitions_invite_code"),
    )
    op.create_table(
        "competition_entrants",
        sa.Column("competition_id", sa.String(), sa.ForeignKey("competitions.id"), primary_key=True),
        sa.Column("player_id", sa.String(), sa.ForeignKey("players.id"), primary_key=True, index=True),
        sa.Column("status", sa.String(), nullable=False),
    )
    op.create_table(
        "competition_rounds",
        sa.Column("competition_id", sa.String(), sa.ForeignKey("competitions.id"), primary_key=True),
        sa.Column("number", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("content", sa.String(), nullable=False),
    )
