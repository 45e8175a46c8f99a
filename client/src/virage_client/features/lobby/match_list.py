"""The rows of unfinished matches, for the home screen and the list of public tables."""

from collections.abc import Callable, Iterable
from datetime import UTC, datetime

import flet as ft

from virage_client.api import MatchSummary, Seat, Status
from virage_client.app.context import App, use_app
from virage_client.app.navigation import match_route
from virage_client.boards.cover_picture import cover_picture
from virage_client.boards.registry import game_ids, game_title
from virage_client.connection import is_offline
from virage_client.features.lobby.presence import is_paused
from virage_client.i18n.texts import Texts
from virage_client.i18n.wording import rated_label, seat_names
from virage_client.ui.hooks import use_accepts_taps, use_async_action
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


def match_subtitle(match: MatchSummary, t: Texts) -> str:
    """The other players, with the clock or whatever else needs attention."""
    names = seat_names(match.seats, t, short=True)
    others = [names[seat.seat] for seat in match.seats if seat.seat != match.you and not seat.empty]
    parts = [t.join_list(others)] if others else []
    if is_offline(match.id):
        parts.insert(0, t("place.device"))
    if _bot_has_my_seat(match):
        parts.insert(0, t("list.paused" if is_paused(match.seats) else "list.stand_in"))
    elif is_rematch_offer(match):
        parts.append(t("list.accept"))
    elif match.deadline and _my_turn(match):
        left = datetime.fromisoformat(match.deadline) - datetime.now(UTC)
        parts.append(t("clock.left", time=t.duration(left.total_seconds())))
    elif match.turn_seconds:
        parts.append(t("clock.each", time=t.duration(match.turn_seconds)))
    if match.you is None and not is_rematch_offer(match):  # A public table
        parts.append(rated_label(match.rated, t))
    return " · ".join(filter(None, parts))


def match_status(match: MatchSummary, t: Texts) -> str:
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
    return t("list.watch" if match.you is None else "list.their_turn")


def _tile(app: App, match: MatchSummary, on_tap: Action | None) -> ft.Control:
    t, palette = app.t, app.palette
    title, note, badge = game_title(match.game, t), match_subtitle(match, t), match_status(match, t)
    return Tile(
        title,
        note,
        on_tap,
        leading=cover_picture(match.game, 52, 44, 10),
        badge=tag(badge, SIGNAL, ASPHALT) if waits_on_me(match) else tag(badge, palette.well, palette.ink),
        name=", ".join(filter(None, (title, badge, note))),
    )


@ft.component
def _RematchOffer(match: MatchSummary, on_declined: Callable[[str], None] | None) -> ft.Control:
    """It ignores taps at first, since it can appear under a finger that was aimed at another match."""
    app = use_app()
    action, accepts_taps = use_async_action(app.show_error), use_accepts_taps()

    async def accept() -> None:
        if match.rematch_of:
            app.go(match_route((await app.api.rematch(match.rematch_of)).id))

    async def decline() -> None:
        await app.api.decline(match.id)
        if on_declined:
            on_declined(match.id)

    tile = _tile(app, match, (lambda: action.run(accept)) if accepts_taps else None)
    on_decline = (lambda: action.run(decline)) if accepts_taps else None
    return column(tile, Button(app.t("rematch.decline.offer"), on_decline, "quiet", height=TOUCH_SIZE), gap=0)


def match_tile(app: App, match: MatchSummary, on_declined: Callable[[str], None] | None = None) -> ft.Control:
    if is_rematch_offer(match):
        return ft.Container(_RematchOffer(match, on_declined), key=match.id)
    return _tile(app, match, lambda: app.go(match_route(match.id)))
