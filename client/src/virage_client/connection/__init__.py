"""One interface to a match, whether it runs on a server or on this device."""

from virage_client.connection.protocol import Connection, Link, Update
from virage_client.connection.saves import OfflineMatches, is_offline
from virage_client.device import Device

__all__ = ["Connection", "Link", "OfflineMatches", "Update", "connect", "is_offline"]


def connect(device: Device, match_id: str) -> Connection:
    # Imported here to keep them out of the app's start-up.
    if is_offline(match_id):
        from virage_client.connection.offline import OfflineConnection

        return OfflineConnection(device, match_id)
    from virage_client.connection.server import ServerConnection

    return ServerConnection(device, match_id)
