"""Every SQL table. Times are milliseconds since 1970. A change here needs a migration."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    text,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)

# Which live store this database goes with. Unlike the rest, it is never copied.
pairing = Table(
    "pairing",
    metadata,
    Column("only_row", Boolean, primary_key=True),
    Column("mark", String, nullable=False),
    Column("on_redis", Boolean, nullable=False),
)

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

# Whole matches, abandoned ones included, apart from the narrow rows that lists read.
archives = Table(
    "archives",
    metadata,
    Column("match_id", String, primary_key=True),
    Column("format", Integer, nullable=False),
    Column("log", LargeBinary, nullable=False),
    Column("frames", LargeBinary),
)

# Finished matches.
matches = Table(
    "matches",
    metadata,
    Column("id", ForeignKey("archives.match_id"), primary_key=True),
    Column("game", String, nullable=False),
    Column("public", Boolean, nullable=False),
    Column("rated", Boolean, nullable=False),
    Column("started_at", BigInteger, nullable=False),
    Column("ended_at", BigInteger, nullable=False),
    Column("moves", Integer, nullable=False),
    Column("reason", String, nullable=False),
    Index("ix_matches_newest", "public", "ended_at", "id"),
    Index("ix_matches_newest_of_game", "public", "game", "ended_at", "id"),
)

# `game` and `ended_at` repeat the match's, so that a page of one player's history is one range of an index.
# No `player_id` below is a foreign key: a match must archive even into a backup older than its players.
seats = Table(
    "seats",
    metadata,
    Column("match_id", ForeignKey("matches.id"), primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("game", String, nullable=False),
    Column("ended_at", BigInteger, nullable=False),
    Column("player_id", String),
    Column("bot", String),
    Column("automated", Boolean, nullable=False),
    Column("picks", String, nullable=False),  # Names, with spaces between
    Column("place", Integer, nullable=False),
    Column("outcome", String, nullable=False),
    Column("resigned", Boolean, nullable=False),
    Column("rated_at", BigInteger),
    Column("rating", Integer),
    Column("rating_change", Integer),
    Index("ix_seats_newest", "player_id", "ended_at", "match_id"),
    Index("ix_seats_newest_of_game", "player_id", "game", "ended_at", "match_id"),
    Index(
        "ix_seats_rated",
        "player_id",
        "game",
        "rated_at",
        sqlite_where=text("rated_at IS NOT NULL"),
        postgresql_where=text("rated_at IS NOT NULL"),
    ),
)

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
    Index("ix_careers_best", "game", "rating", "player_id"),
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

analyses = Table(
    "analyses",
    metadata,
    Column("match_id", ForeignKey("matches.id"), primary_key=True),
    Column("format", Integer, nullable=False),
    Column("done", Integer, nullable=False),
    Column("total", Integer, nullable=False),
    Column("body", LargeBinary),
    Column("worker", String),
    Column("leased_until", BigInteger, nullable=False),
)
