"""Which live store the database goes with."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "pairing",
        sa.Column("only_row", sa.Boolean(), nullable=False),
        sa.Column("mark", sa.String(), nullable=False),
        sa.Column("on_redis", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("only_row", name="pk_pairing"),
    )
