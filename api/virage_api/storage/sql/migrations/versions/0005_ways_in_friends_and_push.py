"""Tokens' scopes and devices, passkeys, recovery codes, friends, blocks and Web Push."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def _player(table: str, column: str = "player_id") -> sa.Column[str]:
    return sa.Column(
        column, sa.String(), sa.ForeignKey("players.id", name=f"fk_{table}_{column}"), nullable=False
    )


def upgrade() -> None:
    _ways_in()
    _friends()
    _push()


def _ways_in() -> None:
    op.add_column("tokens", sa.Column("scope", sa.String(), nullable=False, server_default="full"))
    op.add_column("tokens", sa.Column("user_agent", sa.String()))
    op.add_column("tokens", sa.Column("seen_at", sa.BigInteger()))
    op.create_table(
        "passkeys",
        sa.Column("id", sa.String(), nullable=False),
        _player("passkeys"),
        sa.Column("credential_id", sa.LargeBinary(), nullable=False),
        sa.Column("public_key", sa.LargeBinary(), nullable=False),
        sa.Column("sign_count", sa.BigInteger(), nullable=False),
        sa.Column("user_agent", sa.String()),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("used_at", sa.BigInteger()),
        sa.PrimaryKeyConstraint("id", name="pk_passkeys"),
        sa.UniqueConstraint("credential_id", name="uq_passkeys_credential_id"),
    )
    op.create_index("ix_passkeys_player_id", "passkeys", ["player_id"])
    op.create_table(
        "recovery_codes",
        _player("recovery_codes"),
        sa.Column("hash", sa.String(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("player_id", name="pk_recovery_codes"),
        sa.UniqueConstraint("hash", name="uq_recovery_codes_hash"),
    )


def _friends() -> None:
    for table in ("friend_links", "blocks"):
        op.create_table(
            table,
            _player(table),
            _player(table, "other_id"),
            sa.Column("created_at", sa.BigInteger(), nullable=False),
            sa.PrimaryKeyConstraint("player_id", "other_id", name=f"pk_{table}"),
        )
        op.create_index(f"ix_{table}_other_id", table, ["other_id"])


def _push() -> None:
    op.create_table(
        "push_key",
        sa.Column("only_row", sa.Boolean(), nullable=False),
        sa.Column("private_key", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("only_row", name="pk_push_key"),
    )
    op.create_table(
        "subscriptions",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("token_id", sa.String(), nullable=False),
        sa.Column("endpoint", sa.String(), nullable=False),
        sa.Column("p256dh", sa.LargeBinary(), nullable=False),
        sa.Column("auth", sa.LargeBinary(), nullable=False),
        sa.Column("language", sa.String(), nullable=False),
        sa.Column("host", sa.String(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("paused_until", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["token_id"], ["tokens.id"], name="fk_subscriptions_token_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_subscriptions"),
        sa.UniqueConstraint("endpoint", name="uq_subscriptions_endpoint"),
    )
    op.create_index("ix_subscriptions_token_id", "subscriptions", ["token_id"])
    op.create_table(
        "push_outbox",
        sa.Column("subscription_id", sa.String(), nullable=False),
        sa.Column("match_id", sa.String(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("occasion", sa.BigInteger(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("due_at", sa.BigInteger()),
        sa.Column("failures", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["subscription_id"],
            ["subscriptions.id"],
            name="fk_push_outbox_subscription_id",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("subscription_id", "match_id", "kind", name="pk_push_outbox"),
    )
    op.create_index("ix_push_outbox_due_at", "push_outbox", ["due_at"])
    op.create_index("ix_push_outbox_created_at", "push_outbox", ["created_at"])
