"""Plays the bot's seat in one match."""

from random import Random
from typing import Any

from virage_bot.faults import BotError
from virage_bot.online.chooser import Chooser, Decision
from virage_bot.online.commentary import Commentary
from virage_client.api import ApiError, Client, Match, Status

_SECONDS_TO_SEND = 1
"""Kept from the clock for the move to reach the server."""
_MATCH_MOVED_ON = ("stale_version", "not_your_turn", "wrong_status")


class MatchPlayer:
    """`follow` and `catch_up` raise `ApiError`, and may then be called again."""

    def __init__(self, api: Client, match_id: str, chooser: Chooser, commentary: Commentary) -> None:
        self.ended = False
        self._api = api
        self._id = match_id
        self._chooser = chooser
        self._commentary = commentary
        self._events: list[Any] = []
        """The game's own, from the start of the match, as in the arena."""
        self._version = 0
        self._announced = False
        self._random_moves = 0

    async def follow(self) -> None:
        """Play over the match's socket until it ends."""
        is_first = True
        async for match in self._api.follow(self._id):
            # The first has no events, and a lower version means that the server was restored from a backup.
            is_continuous = not is_first and match.version >= self._version
            await self._respond(self._take_in(match) if is_continuous else await self._read_whole())
            is_first = False
            if self.ended:
                return

    async def catch_up(self) -> None:
        """Make the moves that wait now, with no socket."""
        while True:
            await self._respond(match := await self._read_whole())
            if not match.legal_moves:
                return

    async def _read_whole(self) -> Match:
        match = await self._api.match(self._id, after=0)
        self._events, self._version = [], 0
        return self._take_in(match)

    def _take_in(self, match: Match) -> Match:
        self._events += [
            event.body for event in match.events if event.of_game and event.version > self._version
        ]
        self._version = match.version
        return match

    async def _respond(self, match: Match) -> None:
        if match.ended:
            self.ended = True
            self._commentary.ended(match, self._random_moves)
        if match.status is not Status.PLAYING or match.you is None:
            return
        if not self._announced:
            self._announced = True
            self._commentary.playing(match)
        seat = match.seats[match.you]
        try:
            if seat.away and not seat.resigned:  # A stand-in took over while this program was stopped.
                await self._api.join(match.id)
            elif match.legal_moves:
                await self._api.move(match, await self._choose(match))
        except ApiError as error:
            if error.code not in _MATCH_MOVED_ON:
                raise

    async def _choose(self, match: Match) -> Any:
        # The match's seed is secret. This one is the same after a restart, and no opponent can work it out.
        random = Random(f"{self._api.token} {match.id} {match.version}")
        decision = Decision(match.game, match.view, match.legal_moves, tuple(self._events), random)
        left = match.seconds_left
        try:
            return await self._chooser.choose(decision, None if left is None else left - _SECONDS_TO_SEND)
        except BotError as fault:
            self._commentary.fault(match, fault)
            self._random_moves += 1
            return random.choice(match.legal_moves)
