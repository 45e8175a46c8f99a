from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    String,
    Table,
    false,
    text,
)

from virage_api.storage.sql.tables import metadata

# Every match that ended, whole and compressed. Lists read the narrow rows below instead.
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
    Column("rules_version", Integer, nullable=False, server_default="1"),
    Column("rating_policy", Integer, nullable=False, server_default="1"),
    Column("voided_at", BigInteger),  # A void match keeps its replay, and counts for nothing
    # Whether it is rated on the programs' ladder. Null for one that an earlier release stored, until that is known.
    Column("among_programs", Boolean),
    Index("ix_matches_newest", "public", "ended_at", "id"),
    Index("ix_matches_newest_of_game", "public", "game", "ended_at", "id"),
    Index(
        "ix_matches_undecided",
        "ended_at",
        "id",
        sqlite_where=text("among_programs IS NULL"),
        postgresql_where=text("among_programs IS NULL"),
    ),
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
    Column("rated_at", BigInteger),  # On the match's ladder: the programs' if the seat is `automated`
    Column("rating", Integer),
    Column("rating_change", Integer),
    Column("team", Integer),  # Null means that the seat's own number is its team
    Column("score", Integer),
    Column("away", Boolean, nullable=False, server_default=false()),
    Column("weight", Double),  # The share of a whole match that its rating was moved by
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

# Work that remains to be done after a match: see `outbox.py`.
outbox = Table(
    "outbox",
    metadata,
    Column("match_id", ForeignKey("archives.match_id"), primary_key=True),
    Column("consumer", String, primary_key=True),
    Column("report", LargeBinary, nullable=False),  # JSON
    Column("due_at", BigInteger, nullable=False),
)
