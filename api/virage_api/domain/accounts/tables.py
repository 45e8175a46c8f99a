from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, LargeBinary, String, Table

from virage_api.storage.sql.tables import metadata

players = Table(
    "players",
    metadata,
    Column("id", String, primary_key=True),
    Column("name", String),
    Column("automated", Boolean, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("deleted_at", BigInteger),
)

tokens = Table(
    "tokens",
    metadata,
    Column("id", String, primary_key=True),
    Column("player_id", ForeignKey("players.id"), nullable=False, index=True),
    Column("hash", String, nullable=False, unique=True),
    Column("label", String),
    Column("created_at", BigInteger, nullable=False),
    Column("scope", String, nullable=False, server_default="full"),
    Column("user_agent", String),
    Column("seen_at", BigInteger),
)

passkeys = Table(
    "passkeys",
    metadata,
    Column("id", String, primary_key=True),
    Column("player_id", ForeignKey("players.id"), nullable=False, index=True),
    Column("credential_id", LargeBinary, nullable=False, unique=True),
    Column("public_key", LargeBinary, nullable=False),
    Column("sign_count", BigInteger, nullable=False),
    Column("user_agent", String),
    Column("created_at", BigInteger, nullable=False),
    Column("used_at", BigInteger),
)

recovery_codes = Table(
    "recovery_codes",
    metadata,
    Column("player_id", ForeignKey("players.id"), primary_key=True),
    Column("hash", String, nullable=False, unique=True),
    Column("created_at", BigInteger, nullable=False),
)
