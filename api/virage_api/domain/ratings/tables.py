from sqlalchemy import BigInteger, Column, Double, Index, Integer, LargeBinary, String, Table

from virage_api.storage.sql.tables import metadata

# A player's running totals in one game, so that statistics cost the same after any number of matches.
careers = Table(
    "careers",
    metadata,
    Column("player_id", String, primary_key=True),
    Column("game", String, primary_key=True),
    Column("totals", LargeBinary),  # JSON
    Column("mu", Double),
    Column("sigma", Double),
    Column("rating", Double),
    Column("rated_matches", Integer, nullable=False, server_default="0"),
    Column("rated_at", BigInteger, nullable=False, server_default="0"),
    Column("program_mu", Double),
    Column("program_sigma", Double),
    Column("program_rating", Double),
    Column("program_rated_matches", Integer, nullable=False, server_default="0"),
    Column("program_rated_at", BigInteger, nullable=False, server_default="0"),
    Index("ix_careers_best", "game", "rating", "player_id"),
    Index("ix_careers_best_program", "game", "program_rating", "player_id"),
)

rivalries = Table(
    "rivalries",
    metadata,
    Column("player_id", String, primary_key=True),
    Column("game", String, primary_key=True),
    Column("opponent_id", String, primary_key=True),
    Column("matches", Integer, nullable=False),
    Column("ahead", Integer, nullable=False),
    Column("behind", Integer, nullable=False),
    Index("ix_rivalries_longest", "player_id", "game", "matches", "opponent_id"),
)
