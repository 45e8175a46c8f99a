from typing import Protocol

from virage_api.domain.matches.stored import Entry, StoredMatch


class Archive(Protocol):
    """Where a match goes once it has ended. History implements it."""

    async def store(self, match: StoredMatch, log: list[Entry]) -> None:
        """Storing the same match again changes nothing."""

    async def load(self, match_id: str) -> tuple[StoredMatch, list[Entry]] | None:
        """With its players' names as they are today."""

    async def load_end(self, match_id: str) -> tuple[StoredMatch, Entry] | None:
        """The same with only the log's last entry, which is far cheaper."""
