"""The rows of unfinished matches, for the home screen and the list of public tables."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Collection, Iterable, Sequence
from datetime import datetime
from functools import partial

import flet as ft

from virage_client.api import MatchSummary, Seat, Status
from virage_client.app.context import use_app
from virage_client.app.navigation import match_route
from virage_client.boards.cover_picture import cover_picture
from virage_client.boards.registry import game_ids, game_title
from virage_client.connection import is_offline
from virage_client.features.lobby.presence import is_paused
from virage_client.i18n.names import lookalikes, seat_names, seated
from virage_client.i18n.texts import Texts
from virage_client.i18n.wording import rated_label
from virage_client.ui.hooks import use_accepts_taps, use_async_action, use_task
from virage_client.ui.theme import ASPHALT, SIGNAL, TOUCH_SIZE
from virage_client.ui.widgets.buttons import Action, Button
from virage_client.ui.widgets.layout import Tile, column, equal_row, tag


def _my_seat(match: MatchSummary) -> Seat | None:
    return match.seats[match.you] if match.status is Status.PLAYING and match.you is not None else None


def _my_turn(match: MatchSummary) -> bool:
    seat = _my_seat(match)
    return seat is not None and match.to_act == seat.seat and not seat.away and not seat.resigned


def _bot_has_my_seat(match: MatchSummary) -> bool:
    seat = _my_seat(match)
    return seat is not None and seat.away and not seat.resigned


def is_offer(match: MatchSummary) -> bool:
    """Whether the player is invited to it, by someone or as to a rematch. Nobody else is sent those two fields."""
    return match.status is Status.WAITING and match.you is None and bool(match.rematch_of or match.invited_by)


def waits_on_me(match: MatchSummary) -> bool:
    return _my_turn(match) or _bot_has_my_seat(match) or is_offer(match)


def by_urgency(matches: Iterable[MatchSummary]) -> list[MatchSummary]:
    """Sort the matches that wait on the player first, by deadline, and the rest by latest activity."""
    known = [match for match in matches if match.game in game_ids()]
    known.sort(key=lambda match: match.updated_at, reverse=True)

    def urgency(match: MatchSummary) -> tuple[bool, bool, bool, str]:
        deadline = match.deadline if _my_turn(match) else None
        return not waits_on_me(match), is_offline(match.id), deadline is None, deadline or ""

    return sorted(known, key=urgency)


def most_urgent(matches: Sequence[MatchSummary], count: int) -> list[MatchSummary]:
    """The first of a sorted list, and its first offers too, which the player's turns would otherwise hide."""
    offers = [match for match in matches if is_offer(match)][:count]
    return [match for index, match in enumerate(matches) if index < count or match in offers]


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


def match_subtitle(match: MatchSummary, t: Texts, now: float, tagged: Collection[str] = ()) -> str:
    """Whose turn it is, the other players, and the clock. `now` is the server's time, in seconds."""
    names, to_act = seat_names(match.seats, t, short=True, tagged=tagged), _named_turn(match)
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
    elif is_offer(match) and match.rematch_of:
        parts = [others, t("list.accept")]
    elif is_offer(match):
        inviter = next((names[seat.seat] for seat in match.seats if seat.player_id == match.invited_by), "")
        parts = [t("invited.by", name=inviter) if inviter else others, _clock(match, t, now)]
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
        return t("list.offered" if is_offer(match) else "result.rematch")
    if is_offer(match):
        return t("join.invitation")
    if match.status is Status.WAITING:
        return t("list.free", count=sum(seat.empty for seat in match.seats))
    return t("list.watch")


@ft.component
def _MatchTile(match: MatchSummary, offset: int, tagged: frozenset[str], on_tap: Action | None) -> ft.Control:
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
    note = match_subtitle(match, t, time.time() + offset, tagged)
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
def _Offer(
    match: MatchSummary, tagged: frozenset[str], on_declined: Callable[[str], None] | None
) -> ft.Control:
    """It ignores taps at first, since it can appear under a finger that was aimed at another match."""
    app = use_app()
    t, action, accepts_taps = app.t, use_async_action(app.show_error), use_accepts_taps()

    def guarded(work: Callable[[], Awaitable[None]]) -> Action | None:
        return partial(action.run, work) if accepts_taps else None

    async def accept() -> None:
        taking = app.api.rematch(match.rematch_of, anew=True) if match.rematch_of else app.api.join(match.id)
        app.go(match_route((await taking).id))

    async def decline() -> None:
        await app.api.decline(match.id)
        if on_declined:
            on_declined(match.id)

    async def look() -> None:
        app.go(match_route(match.id))

    button = partial(Button, height=TOUCH_SIZE)
    if match.rematch_of:
        no = button(t("rematch.decline.offer"), guarded(decline), "quiet")
        return column(_MatchTile(match, 0, tagged, guarded(accept)), no, gap=0)
    game = game_title(match.game, t)
    answers = equal_row(
        button(t("rematch.decline"), guarded(decline), name=t("invited.decline", game=game)),
        button(t("friends.accept"), guarded(accept), "primary", name=t("invited.accept", game=game)),
    )
    return column(_MatchTile(match, 0, tagged, guarded(look)), answers, ft.Container(), gap=6)


@ft.component
def _OpenMatch(match: MatchSummary, offset: int, tagged: frozenset[str]) -> ft.Control:
    app = use_app()
    return _MatchTile(match, offset, tagged, lambda: app.go(match_route(match.id)))


def lookalikes_in(matches: Iterable[MatchSummary]) -> frozenset[str]:
    """Who needs a tag in a list. The people of a match on the device have no identity outside it."""
    online = (seat for match in matches if not is_offline(match.id) for seat in match.seats)
    return lookalikes(seated(online), short=True)


def match_tile(
    match: MatchSummary,
    tagged: frozenset[str],
    offset: int = 0,
    on_declined: Callable[[str], None] | None = None,
) -> ft.Control:
    """`offset` is how many seconds the server's clock is ahead of the device's."""
    tile = _Offer(match, tagged, on_declined) if is_offer(match) else _OpenMatch(match, offset, tagged)
    return ft.Container(tile, key=match.id)
