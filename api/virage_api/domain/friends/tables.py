from sqlalchemy import BigInteger, Column, ForeignKey, Table

from virage_api.storage.sql.tables import metadata


def _from_one_player_to_another(name: str) -> Table:
    return Table(
        name,
        metadata,
        Column("player_id", ForeignKey("players.id"), primary_key=True),
        Column("other_id", ForeignKey("players.id"), primary_key=True, index=True),
        Column("created_at", BigInteger, nullable=False),
    )


# A link one way is a request, and a link each way a friendship. So two who ask at the same moment are friends.
friend_links = _from_one_player_to_another("friend_links")
blocks = _from_one_player_to_another("blocks")
