"""What every SQL table shares. Each domain has its own in `tables.py`, and a change to one needs a migration.

Times are milliseconds since 1970.
"""

from sqlalchemy import Boolean, Column, MetaData, String, Table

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
