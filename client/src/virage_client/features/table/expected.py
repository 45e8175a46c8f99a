"""The people whom a waiting room names, though they have no seat in it."""

import asyncio
from contextlib import suppress

import flet as ft

from virage_client.api import ApiError, Match
from virage_client.app.context import App
from virage_client.i18n.names import Named, seated
from virage_client.ui.hooks import use_load, use_task


def use_earlier_match(app: App, match: Match) -> Match | None:
    """The match that this one is the rematch of."""

    async def fetch() -> Match | None:
        return await app.api.match(match.rematch_of) if match.rematch_of else None

    return use_load(fetch, [match.rematch_of]).value


def use_absent_people(app: App, match: Match, earlier: Match | None) -> dict[str, Named]:
    """Those who played `earlier`, are invited, have declined or sent the invitation. A match gives only their ids."""
    fetched, set_fetched = ft.use_state(dict[str, Named]())
    played = seated(earlier.seats) if earlier else {}
    mentioned = [*match.invited, *match.declined, *([match.invited_by] if match.invited_by else [])]
    known = {*fetched, *played, *seated(match.seats)}
    unknown = [] if match.rematch_of and not earlier else sorted(set(mentioned) - known)

    async def fetch() -> None:
        with suppress(ApiError):
            if players := await asyncio.gather(*map(app.api.player, unknown)):
                set_fetched(fetched | {player.id: player for player in players})

    use_task(fetch, [unknown])
    people = played | {player_id: fetched[player_id] for player_id in mentioned if player_id in fetched}
    return {player_id: person for player_id, person in people.items() if person.name}
