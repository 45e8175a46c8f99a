"""The best rated people of a game, or the best programs."""

import flet as ft

from virage_client.api.history_models import Ladder, Leader, Mark
from virage_client.app.context import App, use_app
from virage_client.app.navigation import player_route
from virage_client.app.widgets.list_screen import ListScreen
from virage_client.features.history.ladders import ladder_in, mark_name, rankings_route, use_marks, with_marks
from virage_client.features.history.paging import use_pages
from virage_client.features.history.widgets import game_choice, note
from virage_client.features.history.wording import texts
from virage_client.i18n.names import player_names
from virage_client.ui.theme import ASPHALT, BODY, MEDALS, RADIUS, SIGNAL, SMALL
from virage_client.ui.widgets.buttons import edge_shadow, tappable
from virage_client.ui.widgets.fields import Choice
from virage_client.ui.widgets.icons import icon
from virage_client.ui.widgets.layout import column, grow, row, tag
from virage_client.ui.widgets.placeholders import EmptyState, LoadingState
from virage_client.ui.widgets.text import display_text, labelled, name_text, text


@ft.component
def LeaderboardScreen(game: str) -> ft.Control:
    app = use_app()
    t, ladder = texts(app), ladder_in(app.navigation.current)
    pages = use_pages(
        lambda cursor: app.api.history.leaderboard(game, cursor=cursor, ladder=ladder),
        t("leaders.more"),
        [game, ladder],
    )
    marks = use_marks(game, ladder)
    if pages.first.value is None or marks.value is None:
        ranking = LoadingState(pages.first if pages.first.value is None else marks)
    elif lines := with_marks(pages.items, marks.value, is_whole=pages.more is None):
        names = player_names({leader.player_id: leader for leader in pages.items}, t)
        ranking = column(
            *(
                _mark(app, line) if isinstance(line, Mark) else _line(app, game, line, names[line.player_id])
                for line in lines
            ),
            None if pages.items else text(t("leaders.none.programs"), centred=True),
        )
    else:
        ranking = EmptyState("trophy", t(f"leaders.none.{ladder}"))
    ladders: dict[Ladder, str] = {"people": t("leaders.people"), "programs": t("leaders.programs")}
    return ListScreen(
        t("leaders.title"),
        game_choice(game, t, lambda chosen: app.go(rankings_route(chosen, ladder))),
        Choice("", ladders, ladder, lambda chosen: app.go(rankings_route(game, chosen))),
        ranking,
        pages.more,
        note(t(f"rating.how.{ladder}"), app.palette),
    )


def _mark(app: App, mark: Mark) -> ft.Control:
    """Flat and outlined, unlike a player's line: it has no rank, and leads nowhere."""
    t, palette = texts(app), app.palette
    name = mark_name(mark, t)
    words = column(text(name, BODY, bold=True), text(t("leaders.mark"), SMALL, palette.muted), gap=0)
    face = ft.Container(
        row(
            ft.Container(icon("bot", palette.muted, 24), width=38, alignment=ft.Alignment.CENTER),
            grow(words),
            display_text(str(mark.rating), 20, palette.muted),
            gap=10,
        ),
        padding=ft.Padding(8.5, 5, 12.5, 5),
        border=ft.Border.all(1.5, palette.line),
        border_radius=RADIUS,
    )
    return labelled(f"{name}, {mark.rating}, {t('leaders.mark')}", face)


def _line(app: App, game: str, leader: Leader, name: str) -> ft.Control:
    t, palette = texts(app), app.palette
    mine = app.player is not None and app.player.id == leader.player_id
    medal = MEDALS.get(leader.rank)
    rank = ft.Container(
        display_text(str(leader.rank), 17 if leader.rank < 1000 else 12, ASPHALT if medal else palette.muted),
        width=38,
        height=38,
        alignment=ft.Alignment.CENTER,
        bgcolor=medal,
        border_radius=19,
    )
    facts = [
        t("rating.matches", count=leader.matches),
        *([t("rating.provisional")] if leader.provisional else []),
    ]
    words = column(
        name_text(name, BODY + 1, bold=True, lines=2), text(" · ".join(facts), SMALL, palette.muted), gap=0
    )
    face = ft.Container(
        row(
            rank,
            grow(words),
            tag(t("seat.you"), SIGNAL, ASPHALT) if mine else None,
            display_text(str(leader.rating), 20),
            gap=10,
        ),
        padding=ft.Padding(10, 8, 14, 8),
        bgcolor=palette.panel,
        border_radius=RADIUS,
        shadow=edge_shadow(palette.line, 2),
        ink=True,
    )
    label = ", ".join([t.ordinal(leader.rank), name, str(leader.rating), *facts])
    return tappable(
        face,
        label,
        lambda: app.go(player_route(leader.player_id, game)),
        identifier=f"leader-{leader.player_id}",
    )
