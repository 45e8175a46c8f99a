from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, LargeBinary, String, Table

from virage_api.storage.sql.tables import metadata

push_key = Table(
    "push_key",
    metadata,
    Column("only_row", Boolean, primary_key=True),
    Column("private_key", LargeBinary, nullable=False),  # PEM
)

# A subscription belongs to a token, so a device that is signed out hears no more.
subscriptions = Table(
    "subscriptions",
    metadata,
    Column("id", String, primary_key=True),
    Column("token_id", ForeignKey("tokens.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("endpoint", String, nullable=False, unique=True),
    Column("p256dh", LargeBinary, nullable=False),
    Column("auth", LargeBinary, nullable=False),
    Column("language", String, nullable=False),
    Column("host", String, nullable=False),  # The name by which the device reached this server
    Column("created_at", BigInteger, nullable=False),
    Column("paused_until", BigInteger, nullable=False),  # As its service asked, with a 429
)

# See `outbox.py`.
push_outbox = Table(
    "push_outbox",
    metadata,
    Column("subscription_id", ForeignKey("subscriptions.id", ondelete="CASCADE"), primary_key=True),
    Column("match_id", String, primary_key=True),
    Column("kind", String, primary_key=True),
    Column("occasion", BigInteger, nullable=False),
    Column("created_at", BigInteger, nullable=False, index=True),
    Column("due_at", BigInteger, index=True),  # Null once it is done with
    Column("failures", Integer, nullable=False),
)
