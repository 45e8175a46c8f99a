"""The best rated players of a game."""

import flet as ft

from virage_client.api.history_models import Leader
from virage_client.app.context import App, use_app
from virage_client.app.navigation import player_route
from virage_client.app.widgets.list_screen import ListScreen
from virage_client.features.history.paging import use_pages
from virage_client.features.history.widgets import game_choice, note
from virage_client.features.history.wording import texts
from virage_client.i18n.names import player_names
from virage_client.ui.theme import ASPHALT, BODY, MEDALS, RADIUS, SIGNAL, SMALL
from virage_client.ui.widgets.buttons import edge_shadow, tappable
from virage_client.ui.widgets.layout import column, grow, row, tag
from virage_client.ui.widgets.placeholders import EmptyState, LoadingState
from virage_client.ui.widgets.text import display_text, name_text, text


@ft.component
def LeaderboardScreen(game: str) -> ft.Control:
    app = use_app()
    t = texts(app)
    pages = use_pages(
        lambda cursor: app.api.history.leaderboard(game, cursor=cursor), t("leaders.more"), [game]
    )
    if pages.first.value is None:
        ranking = LoadingState(pages.first)
    elif pages.items:
        names = player_names({leader.player_id: leader for leader in pages.items}, t)
        ranking = column(*(_line(app, game, leader, names[leader.player_id]) for leader in pages.items))
    else:
        ranking = EmptyState("trophy", t("leaders.none"))
    return ListScreen(
        t("leaders.title"),
        game_choice(game, t, lambda chosen: app.go(f"/leaderboards/{chosen}")),
        ranking,
        pages.more,
        note(t("rating.how"), app.palette),
    )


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
