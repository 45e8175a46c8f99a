"""The rows of unfinished matches, for the home screen and the list of public tables."""

import asyncio
import time
from collections.abc import Callable, Iterable
from datetime import datetime

import flet as ft

from virage_client.api import MatchSummary, Seat, Status
from virage_client.app.context import use_app
from virage_client.app.navigation import match_route
from virage_client.boards.cover_picture import cover_picture
from virage_client.boards.registry import game_ids, game_title
from virage_client.connection import is_offline
from virage_client.features.lobby.presence import is_paused
from virage_client.i18n.names import seat_names
from virage_client.i18n.texts import Texts
from virage_client.i18n.wording import rated_label
from virage_client.ui.hooks import use_accepts_taps, use_async_action, use_task
from virage_client.ui.theme import ASPHALT, SIGNAL, TOUCH_SIZE
from virage_client.ui.widgets.buttons import Action, Button
from virage_client.ui.widgets.layout import Tile, column, tag


def _my_seat(match: MatchSummary) -> Seat | None:
    return match.seats[match.you] if match.status is Status.PLAYING and match.you is not None else None


def _my_turn(match: MatchSummary) -> bool:
    seat = _my_seat(match)
    return seat is not None and match.to_act == seat.seat and not seat.away and not seat.resigned


def _bot_has_my_seat(match: MatchSummary) -> bool:
    seat = _my_seat(match)
    return seat is not None and seat.away and not seat.resigned


def is_rematch_offer(match: MatchSummary) -> bool:
    """Whether this is a rematch that the player is invited to. The server sends `rematch_of` to nobody else."""
    return match.status is Status.WAITING and match.you is None and match.rematch_of is not None


def waits_on_me(match: MatchSummary) -> bool:
    return _my_turn(match) or _bot_has_my_seat(match) or is_rematch_offer(match)


def by_urgency(matches: Iterable[MatchSummary]) -> list[MatchSummary]:
    """Sort the matches that wait on the player first, by deadline, and the rest by latest activity."""
    known = [match for match in matches if match.game in game_ids()]
    known.sort(key=lambda match: match.updated_at, reverse=True)

    def urgency(match: MatchSummary) -> tuple[bool, bool, bool, str]:
        deadline = match.deadline if _my_turn(match) else None
        return not waits_on_me(match), is_offline(match.id), deadline is None, deadline or ""

    return sorted(known, key=urgency)


def _named_turn(match: MatchSummary) -> Seat | None:
    """The seat whose turn the row names: another's, or anyone's where people share the device."""
    seat = _my_seat(match)
    if seat is None or match.to_act is None or seat.away or seat.resigned:
        return None
    shared = is_offline(match.id) and sum(other.bot is None for other in match.seats) > 1
    return match.seats[match.to_act] if shared or match.to_act != seat.seat else None


def _clock(match: MatchSummary, t: Texts, now: float) -> str:
    if match.deadline and (_my_turn(match) or _named_turn(match)):
        left = datetime.fromisoformat(match.deadline).timestamp() - now
        return t("clock.left", time=t.duration(left)) if left > 0 else t("list.time_up")
    return t("clock.each", time=t.duration(match.turn_seconds)) if match.turn_seconds else ""


def match_subtitle(match: MatchSummary, t: Texts, now: float) -> str:
    """Whose turn it is, the other players, and the clock. `now` is the server's time, in seconds."""
    names, to_act = seat_names(match.seats, t, short=True), _named_turn(match)
    others = t.join_list(
        [
            names[seat.seat]
            for seat in match.seats
            if seat.seat != match.you and seat != to_act and not seat.empty
        ]
    )
    place = t("place.device") if is_offline(match.id) else ""
    if to_act:
        turn = t("list.turn", name=names[to_act.seat])
        seats = len(match.seats)  # Two lines have no room for more names.
        company = t("list.players", count=seats) if seats > 2 else others and t("list.with", names=others)
        parts = [turn, place, _clock(match, t, now), company]
    elif _my_turn(match) and match.deadline:
        parts = [_clock(match, t, now), others]
    elif _bot_has_my_seat(match):
        parts = [t("list.paused" if is_paused(match.seats) else "list.stand_in"), others]
    elif is_rematch_offer(match):
        parts = [others, t("list.accept")]
    else:
        parts = [
            place,
            others,
            _clock(match, t, now),
            rated_label(match.rated, t) if match.you is None else "",
        ]
    return " · ".join(filter(None, parts))


def match_status(match: MatchSummary, t: Texts) -> str:
    """The row's badge. It has no room for a name, so a row that names whose turn it is has none."""
    if _named_turn(match):
        return ""
    if _my_turn(match):
        return t("turn.yours")
    if _bot_has_my_seat(match):
        return t("list.needs_you")
    if (seat := _my_seat(match)) and seat.resigned:
        return t("result.resigned")
    if match.status is Status.WAITING and match.rematch_of:
        return t("list.offered" if is_rematch_offer(match) else "result.rematch")
    if match.status is Status.WAITING:
        return t("list.free", count=sum(seat.empty for seat in match.seats))
    return t("list.watch")


@ft.component
def _MatchTile(match: MatchSummary, offset: int, on_tap: Action | None) -> ft.Control:
    app = use_app()
    t, palette = app.t, app.palette
    _, set_clock = ft.use_state("")

    async def tick() -> None:
        """It redraws only when the words change."""
        while match.deadline:
            set_clock(_clock(match, t, time.time() + offset))
            await asyncio.sleep(1)

    use_task(tick, [match, offset])
    title, badge = game_title(match.game, t), match_status(match, t)
    note = match_subtitle(match, t, time.time() + offset)
    fill, ink = (SIGNAL, ASPHALT) if waits_on_me(match) else (palette.well, palette.ink)
    return Tile(
        title,
        note,
        on_tap,
        leading=cover_picture(match.game, 52, 44, 10),
        badge=tag(badge, fill, ink) if badge else None,
        name=", ".join(filter(None, (title, badge, note))),
    )


@ft.component
def _RematchOffer(match: MatchSummary, on_declined: Callable[[str], None] | None) -> ft.Control:
    """It ignores taps at first, since it can appear under a finger that was aimed at another match."""
    app = use_app()
    action, accepts_taps = use_async_action(app.show_error), use_accepts_taps()

    async def accept() -> None:
        if match.rematch_of:
            app.go(match_route((await app.api.rematch(match.rematch_of, anew=True)).id))

    async def decline() -> None:
        await app.api.decline(match.id)
        if on_declined:
            on_declined(match.id)

    tile = _MatchTile(match, 0, (lambda: action.run(accept)) if accepts_taps else None)
    on_decline = (lambda: action.run(decline)) if accepts_taps else None
    return column(tile, Button(app.t("rematch.decline.offer"), on_decline, "quiet", height=TOUCH_SIZE), gap=0)


@ft.component
def _OpenMatch(match: MatchSummary, offset: int) -> ft.Control:
    app = use_app()
    return _MatchTile(match, offset, lambda: app.go(match_route(match.id)))


def match_tile(
    match: MatchSummary, offset: int = 0, on_declined: Callable[[str], None] | None = None
) -> ft.Control:
    """`offset` is how many seconds the server's clock is ahead of the device's."""
    tile = _RematchOffer(match, on_declined) if is_rematch_offer(match) else _OpenMatch(match, offset)
    return ft.Container(tile, key=match.id)
