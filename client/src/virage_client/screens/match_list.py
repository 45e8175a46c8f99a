"""Unfinished matches, as the home screen and the public tables list them."""

from collections.abc import Iterable
from datetime import UTC, datetime

import flet as ft

from virage_client.api import MatchSummary, Status
from virage_client.boards.registry import GAME_IDS, game_title
from virage_client.connection import is_offline
from virage_client.context import App
from virage_client.i18n import Texts
from virage_client.screens.cover import cover_picture
from virage_client.theme import ASPHALT, SIGNAL
from virage_client.trail import match_route
from virage_client.widgets.layout import Tile, tag
from virage_client.wording import seat_names


def waits_on_me(match: MatchSummary) -> bool:
    return match.status is Status.PLAYING and match.you is not None and match.to_act == match.you


def by_urgency(matches: Iterable[MatchSummary]) -> list[MatchSummary]:
    """Those that wait on the player first, with the nearest deadline at the top; then the latest."""
    known = [match for match in matches if match.game in GAME_IDS]
    known.sort(key=lambda match: match.updated_at, reverse=True)

    def urgency(match: MatchSummary) -> tuple[bool, bool, bool, str]:
        deadline = match.deadline if waits_on_me(match) else None
        return not waits_on_me(match), is_offline(match.id), deadline is None, deadline or ""

    return sorted(known, key=urgency)


def company(match: MatchSummary, t: Texts) -> str:
    names = seat_names(match.seats, t, short=True)
    others = [names[seat.seat] for seat in match.seats if seat.seat != match.you and not seat.empty]
    parts = [t.listed(others)] if others else []
    if is_offline(match.id):
        parts.insert(0, t("place.device"))
    if match.deadline and waits_on_me(match):
        left = datetime.fromisoformat(match.deadline) - datetime.now(UTC)
        parts.append(t("clock.left", time=t.duration(left.total_seconds())))
    elif match.turn_seconds:
        parts.append(t("clock.each", time=t.duration(match.turn_seconds)))
    return " · ".join(parts)


def state(match: MatchSummary, t: Texts) -> str:
    if waits_on_me(match):
        return t("turn.yours")
    if match.status is Status.WAITING:
        return t("list.free", count=sum(seat.empty for seat in match.seats))
    return t("list.watch" if match.you is None else "list.their_turn")


def match_tile(app: App, match: MatchSummary) -> ft.Control:
    t, palette = app.t, app.palette
    title, note, badge = game_title(match.game, t), company(match, t), state(match, t)
    return Tile(
        title,
        note,
        lambda: app.go(match_route(match.id)),
        leading=cover_picture(match.game, 52, 44, 10),
        badge=tag(badge, SIGNAL, ASPHALT) if waits_on_me(match) else tag(badge, palette.well, palette.ink),
        name=", ".join(filter(None, (title, badge, note))),
    )
