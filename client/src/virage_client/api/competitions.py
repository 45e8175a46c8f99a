"""The calls about competitions, reached as `Client.competitions`."""

from typing import Literal

from virage_client.api import wire
from virage_client.api.competition_models import Competition, CompetitionSummary, NewCompetition
from virage_client.api.http import Http
from virage_client.api.models import Page
from virage_engine import codec
from virage_engine.codec import Json


class Competitions:
    def __init__(self, http: Http) -> None:
        self._http = http

    async def create(self, new: NewCompetition) -> Competition:
        """The caller is its organiser, and plays only if they `join` it too."""
        body = {name: value for name, value in codec.dump(new).items() if value is not None}
        return await self._call("POST", body=body)

    async def mine(self, *, cursor: str | None = None, limit: int | None = None) -> Page[CompetitionSummary]:
        """Those that the player organises or has entered, newest first."""
        answer = await self._http.call("GET", "competitions", query={"cursor": cursor, "limit": limit})
        return wire.read_page(CompetitionSummary, answer)

    async def get(
        self,
        competition_id: str,
        after: int | None = None,
        wait: int = 0,
        *,
        round: int | Literal["latest"] | None = None,
        player: str | None = None,
    ) -> Competition:
        """With `after` and `wait`, the answer comes once its `version` is past that one, or the seconds are up.

        `round` keeps only that one in `rounds`. `player` keeps, in each round, only that entrant's table or bye.
        """
        query = {"after": after, "wait": wait or None, "round": round, "player": player}
        return wire.read(
            Competition, await self._http.call("GET", "competitions", competition_id, query=query, wait=wait)
        )

    async def invite(self, code: str) -> Competition:
        """The competition that has this invite code."""
        return wire.read(Competition, await self._http.call("GET", "competition-invites", code))

    async def join(self, competition_id: str, code: str) -> Competition:
        return await self._call("POST", competition_id, "join", body={"code": code})

    async def withdraw(self, competition_id: str) -> Competition:
        return await self._call("POST", competition_id, "withdraw")

    async def start(self, competition_id: str) -> Competition:
        return await self._call("POST", competition_id, "start")

    async def end(self, competition_id: str) -> Competition:
        return await self._call("POST", competition_id, "end")

    async def remove_entrant(self, competition_id: str, player_id: str) -> Competition:
        return await self._call("DELETE", competition_id, "entrants", player_id)

    async def void_match(self, competition_id: str, match_id: str) -> Competition:
        return await self._call("POST", competition_id, "matches", match_id, "void")

    async def export(self, competition_id: str, separator: str = "comma") -> bytes:
        """The results as CSV. A spreadsheet that is set to French needs the `separator` "semicolon"."""
        query = {"format": "csv", "separator": separator}
        return await self._http.send("GET", "competitions", competition_id, "export", query=query)

    async def _call(self, method: str, *path: str, body: Json = None) -> Competition:
        return wire.read(Competition, await self._http.call(method, "competitions", *path, body=body))
