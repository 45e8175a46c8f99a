"""The calls about a player's ways in, reached as `Client.access`: passkeys, and the recovery code."""

from dataclasses import dataclass

from virage_client.api import wire
from virage_client.api.errors import understanding
from virage_client.api.http import Http
from virage_client.api.models import Player
from virage_engine.codec import Json


@dataclass(frozen=True, slots=True)
class Passkey:
    id: str
    browser: str | None
    system: str | None
    """With `browser`, what it was made on."""
    created_at: str
    last_used_at: str | None


class Access:
    def __init__(self, http: Http) -> None:
        self._http = http

    async def create_recovery_code(self) -> str:
        """It replaces any earlier one. `Client.redeem_transfer` takes it, any number of times."""
        answer = await self._http.call("POST", "players", "me", "recovery")
        with understanding():
            return str(answer["code"])

    async def recovery_code_made_at(self) -> str | None:
        answer = await self._http.call("GET", "players", "me", "recovery")
        with understanding():
            made_at: str | None = answer["created_at"]
        return made_at

    async def passkeys(self) -> list[Passkey]:
        return wire.read_page(Passkey, await self._http.call("GET", "players", "me", "passkeys")).items

    async def passkey_options(self) -> Json:
        """What a browser needs to make a passkey, in WebAuthn's JSON form. It works once, within ten minutes."""
        return await self._options("players", "me", "passkeys", "options")

    async def add_passkey(self, credential: Json) -> Passkey:
        """`credential` is what the browser made of `passkey_options`, in WebAuthn's JSON form."""
        body = {"credential": credential}
        return wire.read(Passkey, await self._http.call("POST", "players", "me", "passkeys", body=body))

    async def remove_passkey(self, passkey_id: str) -> None:
        await self._http.call("DELETE", "players", "me", "passkeys", passkey_id)

    async def sign_in_options(self) -> Json:
        """What a browser needs to use a passkey. It works once, within ten minutes."""
        return await self._options("passkeys", "options")

    async def sign_in(self, credential: Json) -> Player:
        """Act from now on as the player whose passkey answered `sign_in_options`."""
        answer = await self._http.call("POST", "passkeys", "sign-in", body={"credential": credential})
        return wire.read(Player, self._http.adopt_token(answer))

    async def _options(self, *path: str) -> Json:
        answer = await self._http.call("POST", *path)
        with understanding():
            return answer["options"]
