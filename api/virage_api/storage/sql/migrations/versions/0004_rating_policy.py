"""What each match's ratings depend on, so that a rebuild rates old and new matches as they were first rated."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    # The first policy reads neither `away` nor `weight`.
    op.add_column("matches", sa.Column("rating_policy", sa.Integer(), nullable=False, server_default="1"))
    op.add_column("seats", sa.Column("away", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("seats", sa.Column("weight", sa.Double()))
