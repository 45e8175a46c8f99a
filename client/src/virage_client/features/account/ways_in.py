"""What signs a player in: their devices, their passkeys and their recovery code."""

import asyncio
from dataclasses import dataclass

from virage_client.api import Client
from virage_client.api.access import Passkey
from virage_client.api.models import Token


@dataclass(frozen=True, slots=True)
class WaysIn:
    tokens: list[Token]
    passkeys: list[Passkey]
    code_made_at: str | None

    @classmethod
    async def read(cls, api: Client) -> "WaysIn":
        return cls(
            *await asyncio.gather(api.tokens(), api.access.passkeys(), api.access.recovery_code_made_at())
        )

    @property
    def saved(self) -> bool:
        """Whether the player would outlive every device."""
        return bool(self.passkeys or self.code_made_at)

    @property
    def devices(self) -> list[Token]:
        """This one first, then the latest seen."""
        devices = [token for token in self.tokens if token.scope == "full"]
        return sorted(devices, key=lambda each: (each.current, each.last_seen_at or ""), reverse=True)

    @property
    def programs(self) -> list[Token]:
        return [token for token in self.tokens if token.scope != "full"]

    @property
    def ways_back(self) -> list[str]:
        """What would be left without this device, as the ends of the keys of texts."""
        ways = {
            "passkey": self.passkeys,
            "code": self.code_made_at,
            "device": any(not token.current for token in self.devices),
        }
        return [name for name, held in ways.items() if held]

    def is_last_way_back(self, way: Token | Passkey) -> bool:
        """Whether removing it would leave the player on this device alone."""
        others = [token for token in self.devices if not token.current]
        return self.code_made_at is None and [*others, *self.passkeys] == [way]
