"""The list of finished matches."""

from dataclasses import replace
from typing import Literal

import flet as ft

from virage_client.api.history_models import FinishedMatch, PlayerStats
from virage_client.app.context import App, use_app
from virage_client.app.kept import use_kept_load
from virage_client.app.navigation import player_route
from virage_client.app.widgets.list_screen import ListScreen
from virage_client.boards.cover_picture import cover_picture
from virage_client.boards.registry import game_ids, game_title
from virage_client.features.history.filter_sheets import ExportSheet, FilterSheet, export_title
from virage_client.features.history.filters import EVERYONE, Filters
from virage_client.features.history.opponents import opponent_name
from virage_client.features.history.paging import use_pages
from virage_client.features.history.records.wording import record_texts
from virage_client.features.history.wording import (
    change_text,
    counted_text,
    day_text,
    duration_text,
    finishing_order,
    moment_text,
    outcome_text,
    texts,
)
from virage_client.i18n.names import lookalikes, seated, shortened
from virage_client.ui.theme import ASPHALT, BODY, CHALK, RADIUS, SIGNAL, SMALL, TOUCH_SIZE
from virage_client.ui.widgets.buttons import Button, IconButton, edge_shadow, tappable
from virage_client.ui.widgets.fields import Choice
from virage_client.ui.widgets.icons import icon
from virage_client.ui.widgets.layout import column, equal_row, grow, row, tag
from virage_client.ui.widgets.placeholders import EmptyState, LoadingState
from virage_client.ui.widgets.text import text


@ft.component
def HistoryScreen() -> ft.Control:
    app = use_app()
    t, me = texts(app), app.player.id if app.player else None
    filters = Filters.of(app.navigation.current).normalised(me)
    subject = filters.subject(me)
    closed: Literal["filters", "export"] | None = None
    sheet, open_sheet = ft.use_state(closed)

    async def fetch_stats() -> PlayerStats | None:
        return await app.api.history.statistics(subject) if subject else None

    stats = use_kept_load("subject", fetch_stats, [subject]).value
    pages = use_pages(
        lambda cursor: app.api.history.matches(filters.selection(me), cursor=cursor),
        t("browse.more"),
        [filters, me],
    )

    def show(chosen: Filters) -> None:
        open_sheet(None)
        app.go(chosen.normalised(me).route)

    overlay = None
    if sheet == "filters":
        overlay = FilterSheet(filters, subject, stats, show, lambda: open_sheet(None))
    elif sheet == "export":
        overlay = ExportSheet(filters, lambda: open_sheet(None))
    actions = [
        IconButton("filter", t("filters.title"), lambda: open_sheet("filters"), CHALK),
        IconButton("folder", record_texts(t)("record.title"), lambda: app.go("/record"), CHALK),
    ]
    if me:
        actions.append(
            IconButton("download", export_title(filters, me, t), lambda: open_sheet("export"), CHALK)
        )
    player_id = subject or me
    tagged = lookalikes(seated(seat for match in pages.items for seat in match.seats), short=True)
    tiles = [_tile(app, match, player_id, tagged) for match in pages.items if match.game in game_ids()]
    if pages.first.error and pages.first.error.code in ("not_found", "invalid_request"):
        listing = EmptyState(
            "person", t("stats.missing"), Button(t("filters.clear"), lambda: app.go(Filters().route))
        )
    elif pages.first.value is None:
        listing = LoadingState(pages.first)
    else:
        listing = column(*tiles, gap=10) if tiles else _empty_state(app, filters)
    return ListScreen(
        t("browse.title"),
        _player_choice(app, filters, stats),
        _chips(app, filters, stats),
        listing,
        pages.more,
        actions=actions,
        overlay=overlay,
        footer=equal_row(
            Button(t("stats.title"), lambda: app.go(player_route(player_id, filters.game)), symbol="chart")
            if player_id
            else None,
            Button(
                t("leaders.title"),
                lambda: app.go(f"/leaderboards/{filters.game or game_ids()[0]}"),
                symbol="trophy",
            ),
        ),
    )


def _player_choice(app: App, filters: Filters, stats: PlayerStats | None) -> ft.Control | None:
    t, me = texts(app), app.player.id if app.player else None
    subject = filters.subject(me)
    choices: dict[str | None, str] = {None: t("browse.mine")} if me else {}
    if subject and subject != me:
        choices[subject] = stats.name if stats else t("browse.player")
    choices[EVERYONE] = t("browse.everyone")
    chosen = EVERYONE if subject is None else None if subject == me else subject

    def choose(player: str | None) -> None:
        app.go(replace(filters, player=player, opponent=None).normalised(me).route)

    return Choice("", choices, chosen, choose) if len(choices) > 1 else None


def _chips(app: App, filters: Filters, stats: PlayerStats | None) -> ft.Control | None:
    """A chip for each active filter. Tapping one removes it."""
    t = texts(app)
    rival = shortened(opponent_name(filters.opponent or "", stats, t))
    in_force = {
        "game": filters.game and game_title(filters.game, t),
        "result": filters.result and t(f"outcome.{filters.result}"),
        "opponent": filters.opponent and t("filters.against", name=rival),
        "since": filters.since and t("filters.since_day", day=day_text(filters.since, t)),
        "until": filters.until and t("filters.until_day", day=day_text(filters.until, t)),
    }

    def chip(field: str, words: str) -> ft.Control:
        face = ft.Container(
            ft.Row(
                [text(words, BODY - 1, bold=True), icon("close", app.palette.muted, 16)],
                tight=True,
                spacing=6,
            ),
            height=TOUCH_SIZE,
            padding=ft.Padding.symmetric(horizontal=14),
            border=ft.Border.all(1.5, app.palette.muted),
            border_radius=TOUCH_SIZE / 2,
            ink=True,
        )
        without = replace(filters, **{field: None})
        return tappable(face, t("filters.remove", filter=words), lambda: app.go(without.route))

    chips = [chip(field, words) for field, words in in_force.items() if words]
    return ft.Row(chips, wrap=True, spacing=6, run_spacing=6) if chips else None


def _empty_state(app: App, filters: Filters) -> ft.Control:
    t, unfiltered = texts(app), Filters(filters.player)
    if filters != unfiltered:
        return EmptyState(
            "filter", t("browse.no_match"), Button(t("filters.clear"), lambda: app.go(unfiltered.route))
        )
    return EmptyState("flag", t("browse.none"), Button(t("new.title"), lambda: app.go("/new"), "primary"))


def _tile(app: App, match: FinishedMatch, player_id: str | None, tagged: frozenset[str]) -> ft.Control:
    t, palette = texts(app), app.palette
    seat = next((seat for seat in match.seats if player_id and seat.player_id == player_id), None)
    title, order = game_title(match.game, t), finishing_order(match, t, tagged=tagged)
    facts = [
        moment_text(match.ended_at, t),
        t("row.moves", count=match.moves),
        duration_text(match.started_at, match.ended_at, t),
    ]
    outcome = outcome_text(match, seat, t) if seat and not match.void else ""
    change = change_text(seat) if seat else ""
    counted = "" if change else counted_text(match, t)
    won = seat is not None and seat.outcome == "win"
    words = column(
        row(
            text(title, BODY + 1, bold=True, lines=2, expand=True, tight=True),
            text(change, SMALL, palette.bad if change.startswith("−") else palette.good, bold=True)
            if change
            else None,
            tag(outcome, SIGNAL if won else palette.well, ASPHALT if won else palette.ink)
            if outcome
            else None,
        ),
        text(finishing_order(match, t, short=True, tagged=tagged), BODY - 1),
        text(" · ".join(facts), SMALL, palette.muted),
        text(counted, SMALL, palette.muted) if counted else None,
        gap=2,
    )
    face = ft.Container(
        row(ft.Container(cover_picture(match.game, 56, 64), border_radius=10), grow(words), gap=12),
        padding=10,
        bgcolor=palette.panel,
        border_radius=RADIUS,
        shadow=edge_shadow(palette.line, 2),
        ink=True,
    )
    label = ", ".join(filter(None, (title, outcome, change, order, *facts, counted)))
    return tappable(face, label, lambda: app.go(f"/history/{match.id}"), identifier=f"past-{match.id}")
