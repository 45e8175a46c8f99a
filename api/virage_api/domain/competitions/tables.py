from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, String, Table

from virage_api.storage.sql.tables import metadata

competitions = Table(
    "competitions",
    metadata,
    Column("id", String, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("name", String, nullable=False),
    Column("organiser_id", ForeignKey("players.id"), nullable=False, index=True),
    Column("invite_code", String, nullable=False, unique=True),
    Column("game", String, nullable=False),
    Column("rules_version", Integer, nullable=False),
    Column("options", String, nullable=False),  # JSON
    Column("format", String, nullable=False),
    Column("table_size", Integer, nullable=False),
    Column("turn_seconds", Integer, nullable=False),
    Column("round_seconds", Integer),
    Column("rated", Boolean, nullable=False),
    Column("chosen_rounds", Integer),
    Column("total_rounds", Integer),
    Column("status", String, nullable=False),
    Column("ended_early", Boolean, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("starts_at", BigInteger),
    Column("due_at", BigInteger, index=True),  # When `runner.py` must next look at it
)

entrants = Table(
    "competition_entrants",
    metadata,
    Column("competition_id", ForeignKey("competitions.id"), primary_key=True),
    Column("player_id", ForeignKey("players.id"), primary_key=True, index=True),
    Column("status", String, nullable=False),
)

rounds = Table(
    "competition_rounds",
    metadata,
    Column("competition_id", ForeignKey("competitions.id"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("content", String, nullable=False),  # A `Round`, as JSON
)
