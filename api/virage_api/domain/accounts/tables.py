from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, String, Table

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
)
