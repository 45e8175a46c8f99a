"""Reads what the home screen shows from the server, and keeps it up to date."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress

import flet as ft

from virage_client.api import ApiError, Client, MatchSummary, Status
from virage_client.api.competition_models import CompetitionSummary
from virage_client.app.context import App
from virage_client.boards.registry import game_title
from virage_client.device import Device
from virage_client.device.known_matches import MOST_KEPT, KnownMatches, MatchListing, clock_offset
from virage_client.features.friends.news import LiveList, follow_news, use_while_shown
from virage_client.features.lobby.creation import Creations
from virage_client.features.lobby.match_list import is_offer
from virage_client.features.lobby.presence import freed_players

COMPETITIONS_SECONDS = 60
"""Between two reads at most. New entrants, and other people's rounds, make no news."""


async def read_online_matches(device: Device, player_id: str) -> MatchListing:
    """The player's matches, invitations and rematches on offer. The matches are kept, for when there is no network."""
    creations = Creations(device)
    await creations.withdraw()
    page, offers = await asyncio.gather(device.api.matches(limit=MOST_KEPT), device.api.offers())
    offset, joined = clock_offset(page.server_time), {match.id for match in page.items}
    KnownMatches(device.storage, player_id).write(page.items, offset)
    creations.accept_unanswered()
    offers = [offer for offer in offers if is_offer(offer) and offer.id not in joined]
    return MatchListing([*offers, *page.items], offset)


async def table_freed_from(
    api: Client, player_id: str, before: Sequence[MatchSummary], now: Sequence[MatchSummary]
) -> MatchSummary | None:
    """A waiting match that has left the player's list because its host freed their seat."""
    listed = {match.id for match in now}
    for gone in (match for match in before if match.status is Status.WAITING and match.id not in listed):
        with suppress(ApiError):
            if player_id in freed_players((await api.match(gone.id, after=gone.version)).events):
                return gone
    return None


def use_online_matches(
    app: App, on_requests: Callable[[int], None], on_competitions: Callable[[list[CompetitionSummary]], None]
) -> tuple[MatchListing, bool]:
    """The player's matches on the server, and whether it answers. If not, they are the last that were known.

    `on_requests` is told how many people ask to be the player's friend, and `on_competitions` which are theirs.
    """
    nothing: MatchListing | None = MatchListing()
    listing, set_listing = ft.use_state(nothing)
    player = app.player

    async def read_matches() -> None:
        if player:
            before = KnownMatches(app.device.storage, player.id).read()
            set_listing(now := await read_online_matches(app.device, player.id))
            if table := await table_freed_from(app.api, player.id, before.matches, now.matches):
                app.show_message(app.t("freed", game=game_title(table.game, app.t)))

    async def read_requests() -> None:
        on_requests(sum(person.status == "received" for person in await app.api.friends.all()))

    async def read_competitions() -> None:
        on_competitions((await app.api.competitions.mine()).items)

    async def follow() -> None:
        matches = LiveList(read_matches, lambda _: set_listing(None))
        competitions = LiveList(read_competitions, every=COMPETITIONS_SECONDS)
        await follow_news(
            app.api, matches=matches, friends=LiveList(read_requests), competitions=competitions
        )

    use_while_shown(app, follow)
    if player is None:
        return MatchListing(), True
    return listing or KnownMatches(app.device.storage, player.id).read(), listing is not None
