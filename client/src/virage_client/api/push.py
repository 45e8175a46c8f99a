"""The calls about Web Push, reached as `Client.push`."""

from dataclasses import dataclass

from virage_client.api import wire
from virage_client.api.errors import understanding
from virage_client.api.http import Http
from virage_engine.codec import Json


@dataclass(frozen=True, slots=True)
class Subscription:
    id: str
    language: str
    created_at: str
    current: bool
    """This client's token made it, and it ends with that token."""


class Push:
    def __init__(self, http: Http) -> None:
        self._http = http

    async def public_key(self) -> str:
        """A browser's `applicationServerKey`, in URL-safe Base64."""
        answer = await self._http.call("GET", "push-key")
        with understanding():
            return str(answer["public_key"])

    async def subscribe(self, subscription: Json, language: str) -> Subscription:
        """`subscription` is a browser's `PushSubscription` as JSON. Sending the same one again updates it."""
        body = {**subscription, "language": language}
        answer = await self._http.call("POST", "players", "me", "subscriptions", body=body)
        return wire.read(Subscription, answer)

    async def subscriptions(self) -> list[Subscription]:
        answer = await self._http.call("GET", "players", "me", "subscriptions")
        return wire.read_page(Subscription, answer).items

    async def unsubscribe(self, subscription_id: str) -> None:
        await self._http.call("DELETE", "players", "me", "subscriptions", subscription_id)
