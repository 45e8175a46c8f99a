"""Finds what an invite code opens: a match or a competition. Their codes look alike."""

from collections.abc import Awaitable, Callable

from virage_client.api import ApiError, Client
from virage_client.app.navigation import entry_route

NO_SUCH_CODE = ("not_found", "bad_invite", "invalid_request")


async def invitation_route(api: Client, code: str) -> str | None:
    """None if nothing has this code."""
    lookups: dict[str, Callable[[], Awaitable[object]]] = {
        f"/join/{code}": lambda: api.invite(code, ended=True),
        entry_route(code): lambda: api.competitions.invite(code),
    }
    for route, look_up in lookups.items():
        try:
            await look_up()
        except ApiError as error:
            if error.code not in NO_SUCH_CODE:
                raise
        else:
            return route
    return None
