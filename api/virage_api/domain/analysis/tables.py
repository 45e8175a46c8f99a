from sqlalchemy import BigInteger, Column, ForeignKey, Integer, LargeBinary, String, Table

from virage_api.storage.sql.tables import metadata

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
