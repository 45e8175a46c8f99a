"""`Client`, with a method for each call of the API."""

import asyncio
import os
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Sequence
from contextlib import aclosing
from functools import partial
from typing import TYPE_CHECKING, Any, Self

from virage_client.api import wire
from virage_client.api.errors import ApiError, UnreachableError, understanding
from virage_client.api.events import Reaction
from virage_client.api.feed import LatestMatch, MatchFeed
from virage_client.api.http import WAIT_SECONDS as WAIT_SECONDS, Http, persist
from virage_client.api.models import (
    GameInfo,
    Invite,
    Match,
    MatchSummary,
    NewMatch,
    News,
    Page,
    Player,
    Server,
    Token,
    Transfer,
    Turns,
)
from virage_client.api.transport import Transport, default_transport
from virage_engine import codec
from virage_engine.codec import Json
from virage_engine.registry import get_game

if TYPE_CHECKING:
    from virage_client.api.access import Access
    from virage_client.api.competitions import Competitions
    from virage_client.api.friends import Friends
    from virage_client.api.history import History
    from virage_client.api.push import Push
    from virage_engine.texts import GameTexts


class Client:
    """A connection to one server, as a player or, with no token, as a spectator. A failed call raises
    `ApiError`.

    Creating a match, moving and following are safe to repeat, so they are retried up to `retries` times.
    With `use_sockets` off, following a match only long-polls.
    """

    def __init__(
        self,
        url: str,
        token: str | None = None,
        *,
        retries: int = 5,
        transport: Transport | None = None,
        use_sockets: bool = True,
    ) -> None:
        self._http = Http(url, token, transport or default_transport(), use_sockets=use_sockets)
        self._retries = retries
        self._following: dict[asyncio.Task[None], tuple[str, MatchFeed]] = {}
        """The task, the match's id and the feed of each `follow` in progress."""

    @property
    def token(self) -> str | None:
        return self._http.token

    # Each of these is imported when first used, since building their models would slow the app's start.

    @property
    def access(self) -> "Access":
        from virage_client.api.access import Access

        return Access(self._http)

    @property
    def competitions(self) -> "Competitions":
        from virage_client.api.competitions import Competitions

        return Competitions(self._http)

    @property
    def friends(self) -> "Friends":
        from virage_client.api.friends import Friends

        return Friends(self._http)

    @property
    def history(self) -> "History":
        from virage_client.api.history import History

        return History(self._http)

    @property
    def push(self) -> "Push":
        from virage_client.api.push import Push

        return Push(self._http)

    async def close(self) -> None:
        following = list(self._following)
        for running in following:
            running.cancel()
        await asyncio.gather(*following, return_exceptions=True)
        await self._http.transport.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def games(self) -> list[GameInfo]:
        return wire.read_games(await self._http.call("GET", "games"))

    async def texts(self, game: str, language: str = "en", rules_version: int | None = None) -> "GameTexts":
        """The app's words for a game, in `en` or `fr`. `narration.tell` words a match's events with them."""
        from virage_engine.texts import GameTexts

        query = {"lang": language, "rules_version": rules_version}
        return wire.read(GameTexts, await self._http.call("GET", "games", game, "texts", query=query))

    async def server(self) -> Server:
        """Whether the server is private, and what a link that invites someone to it should carry."""
        return wire.read(Server, await self._http.call("GET", "server"))

    # Players

    async def sign_up(self, name: str, *, automated: bool = False, code: str | None = None) -> Player:
        """Create a player and act as that player from now on. Keep `token` to come back.

        A private server asks for its members' `code`.
        """
        body = _without_nones(name=name, automated=automated, code=code)
        answer = await self._http.call("POST", "players", body=body)
        return wire.read(Player, self._http.adopt_token(answer))

    async def redeem_transfer(self, code: str) -> Player:
        """Sign in as the player who made the transfer code, or the recovery code."""
        answer = await self._http.call("POST", "transfers", "redeem", body={"code": code})
        return wire.read(Player, self._http.adopt_token(answer))

    async def create_transfer(self) -> Transfer:
        return wire.read(Transfer, await self._http.call("POST", "players", "me", "transfers"))

    async def player(self, player_id: str = "me") -> Player:
        return wire.read(Player, await self._http.call("GET", "players", player_id))

    async def update_player(self, *, name: str | None = None, automated: bool | None = None) -> Player:
        changes = _without_nones(name=name, automated=automated)
        return wire.read(Player, await self._http.call("PATCH", "players", "me", body=changes))

    async def delete_player(self) -> None:
        await self._http.call("DELETE", "players", "me")
        self._http.token = None

    async def tokens(self) -> list[Token]:
        return wire.read_page(Token, await self._http.call("GET", "players", "me", "tokens")).items

    async def create_token(self, label: str | None = None, *, scope: str | None = None) -> Token:
        """With the scope `play`, the token plays and reads, and can't change the player."""
        body = _without_nones(label=label, scope=scope)
        return wire.read(Token, await self._http.call("POST", "players", "me", "tokens", body=body))

    async def revoke_token(self, token_id: str) -> None:
        await self._http.call("DELETE", "players", "me", "tokens", token_id)

    # Creating and joining matches

    async def create_match(self, new: NewMatch, *, key: str | None = None) -> Match:
        """For a day, calls with the same `key` give the same match. With none, only this call's retries do."""
        body, headers = wire.write_new_match(new), {"Idempotency-Key": key or os.urandom(16).hex()}
        answer = await persist(
            lambda: self._http.call("POST", "matches", body=body, headers=headers), self._retries
        )
        return wire.read_match(answer)

    async def withdraw_creation(self, key: str) -> None:
        """Take back a `create_match` that got no answer. Its match is abandoned, unless it has been used."""
        await self._http.call("POST", "matches", "creations", "withdraw", headers={"Idempotency-Key": key})

    async def matches(
        self, scope: str = "mine", *, cursor: str | None = None, limit: int | None = None
    ) -> Page[MatchSummary]:
        """Unfinished matches: the player's own, or with `public` those that anyone may join or watch."""
        query = {"scope": scope, "cursor": cursor, "limit": limit}
        return wire.read_page(MatchSummary, await self._http.call("GET", "matches", query=query))

    async def wait_for_rematch(self, match_id: str, wait: int = WAIT_SECONDS) -> Match:
        """An ended match, as soon as it has a `rematch_id`, or after `wait` seconds."""
        query = {"until": "rematch", "wait": wait}
        return wire.read_match(await self._http.call("GET", "matches", match_id, query=query, wait=wait))

    async def rematch_offers(self) -> list[MatchSummary]:
        """The latest rematches that keep a seat for the player. Accept one with `rematch(offer.rematch_of)`."""
        return [offer for offer in await self.offers() if offer.rematch_of]

    async def offers(self) -> list[MatchSummary]:
        """The latest invitations and rematches. `join` takes one with no code, and `decline` turns it down."""
        return (await self.matches("offered")).items

    async def news(self, *, changes: bool = False) -> AsyncGenerator[News, None]:
        """Yield the invitations and turns that wait for the player, then each piece of news as it comes.

        With `changes`, also `changed` at once and whenever the player's lists of matches change in another way, and
        `friends`. It raises `ApiError` when the stream breaks: call it again to start from what waits then.
        """
        messages = self._http.stream("players", "me", "stream", query=_flags(changes=changes))
        async with aclosing(messages):
            async for message in messages:
                yield wire.read(News, message)

    async def pair(self, game: str, seats: int, turn_seconds: int | None = None) -> Match:
        """Sit at a waiting public table with those settings, or open one."""
        body = {"game": game, "seats": seats, "turn_seconds": turn_seconds}
        return wire.read_match(await self._http.call("POST", "pairings", body=body))

    async def turns(self, after: str | None = None, wait: int = WAIT_SECONDS) -> Turns:
        """The matches where it is the player's turn. With the `tag` of an earlier answer, wait for a change."""
        query = {} if after is None else {"after": after, "wait": wait}
        return wire.read(
            Turns, await self._http.call("GET", "players", "me", "turns", query=query, wait=wait)
        )

    async def invite(self, code: str, *, ended: bool = False) -> Invite:
        """With `ended`, a match that ended in the last 30 days is found too."""
        return wire.read(Invite, await self._http.call("GET", "invites", code, query=_flags(ended=ended)))

    async def join(
        self, match_id: str, code: str | None = None, picks: Sequence[str] = (), *, seat: int | None = None
    ) -> Match:
        """Take a seat, or take it back from the bot that stood in.

        With `seat`, ask for that one. A player who already sits at a waiting match moves to it.
        """
        body = _without_nones(code=code, seat=seat)
        if picks:
            match = await self.match(match_id)
            body |= wire.write_picks(match.game, picks, match.rules_version)
        return await self._post_action(match_id, "join", body)

    async def invite_players(self, match_id: str, player_ids: Sequence[str]) -> Match:
        """Offer these players a seat in a waiting match that the player sits in."""
        return await self._post_action(match_id, "invitations", {"players": list(player_ids)})

    async def free_seat(self, match_id: str, seat: int) -> Match:
        """As the host of a waiting match, empty a seat. Its player can't join again."""
        return wire.read_match(await self._http.call("DELETE", "matches", match_id, "seats", str(seat)))

    async def start(self, match_id: str) -> Match:
        """As the host, fill the empty seats with bots."""
        return await self._post_action(match_id, "start")

    async def leave(self, match_id: str) -> Match:
        return await self._post_action(match_id, "leave")

    # Playing

    async def match(self, match_id: str, after: int | None = None, wait: int = 0) -> Match:
        """Read a match. `after` adds the events since that version, and `wait` long-polls until there are some."""
        query = {"after": after, "wait": wait or None}
        return wire.read_match(await self._http.call("GET", "matches", match_id, query=query, wait=wait))

    async def follow(self, match_id: str) -> AsyncIterator[Match]:
        """Yield the match now and after each change, with the events in between, until it ends.

        It uses the match's socket, and long-polls where that fails. A slow reader skips versions, never events.
        """
        latest = LatestMatch()
        feed = self.feed(match_id, latest.put)
        running = asyncio.create_task(feed.run())
        running.add_done_callback(lambda _: latest.arrived.set())
        running.add_done_callback(self._following.pop)
        self._following[running] = (match_id, feed)
        try:
            while True:
                if match := latest.take():
                    yield match
                elif running.cancelled():
                    raise UnreachableError("The client was closed.")
                elif running.done():
                    running.result()  # Raises the feed's error, if it failed.
                    return
                else:
                    await latest.arrived.wait()
        finally:
            running.cancel()

    def feed(
        self,
        match_id: str,
        on_match: Callable[[Match], None],
        on_failure: Callable[[ApiError, int], None] | None = None,
    ) -> MatchFeed:
        """What `follow` is built on, for a program that wants callbacks or its own policy on failures."""
        return MatchFeed(self._http, match_id, on_match, on_failure or self._give_up_after_retries)

    async def move(self, match: Match, move: Any) -> Match:
        """Play one of `match.legal_moves`. While this client follows the match, it goes over that socket."""
        for match_id, feed in self._following.values():
            if match_id == match.id:
                return await persist(partial(feed.move, match, move), self._retries)
        body = {"version": match.version, "move": codec.dump(move)}
        return await persist(lambda: self._post_action(match.id, "moves", body), self._retries)

    async def hint(self, match: Match) -> Any:
        """The move that the game's strongest bot would play, in a match with no other person in it."""
        answer = await self._http.call("GET", "matches", match.id, "hint")
        with understanding():
            return codec.load(get_game(match.game, match.rules_version).types.move, answer["move"])

    async def react(self, match_id: str, reaction: Reaction) -> Match:
        return await self._post_action(match_id, "reactions", {"reaction": reaction})

    async def nudge(self, match_id: str) -> Match:
        """In a match with no clock, give the player to act two minutes for each decision until they move."""
        return await self._post_action(match_id, "nudge")

    async def resign(self, match_id: str) -> Match:
        return await self._post_action(match_id, "resign")

    async def rematch(self, match_id: str, *, anew: bool = False) -> Match:
        """Create or join the rematch. Everyone who asks gets the same new match.

        With `anew`, one that has finished, or that started without the player, is followed by another.
        """
        answer = await self._http.call("POST", "matches", match_id, "rematch", query=_flags(anew=anew))
        return wire.read_match(answer)

    async def decline(self, match_id: str) -> Match:
        """Turn down an invitation or a rematch. A rematch may also be named by the match before it."""
        return await self._post_action(match_id, "decline")

    async def _post_action(self, match_id: str, action: str, body: Json = None) -> Match:
        return wire.read_match(await self._http.call("POST", "matches", match_id, action, body=body))

    def _give_up_after_retries(self, error: ApiError, failures: int) -> None:
        if not error.passing or failures >= self._retries:
            raise error


def _flags(**flags: bool) -> dict[str, str]:
    return {name: "true" for name, is_set in flags.items() if is_set}


def _without_nones(**fields: Json) -> dict[str, Json]:
    return {name: value for name, value in fields.items() if value is not None}
