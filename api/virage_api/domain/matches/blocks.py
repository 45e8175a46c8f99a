from collections.abc import Collection
from typing import Protocol


class Blocks(Protocol):
    """Who wants nothing to do with whom. The friends domain implements it."""

    async def blocking(self, player_id: str, among: Collection[str]) -> set[str]:
        """Those who block this player."""

    async def at_odds_with(self, player_id: str, among: Collection[str]) -> set[str]:
        """Those who block this player, or whom this player blocks."""
