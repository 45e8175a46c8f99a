"""Void matches, and the ladder for programs."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("matches", sa.Column("voided_at", sa.BigInteger()))
