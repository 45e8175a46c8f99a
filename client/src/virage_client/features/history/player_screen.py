"""A player's statistics, rating and head-to-head records."""

import math
from collections.abc import Mapping, Sequence
from functools import partial

import flet as ft

from virage_client.api.history_models import GameStats, HeadToHead, Ladder, PlayerStats, Rating, RatingPoint
from virage_client.app.context import App, use_app
from virage_client.app.kept import use_kept_load
from virage_client.app.navigation import player_route
from virage_client.app.widgets.list_screen import ListScreen
from virage_client.app.widgets.screen import Screen
from virage_client.app.widgets.sharing import ShareIcon
from virage_client.boards.registry import game_ids, get_board
from virage_client.features.friends.friendship import use_friendship
from virage_client.features.history.filters import Filters
from virage_client.features.history.ladders import (
    ladder_to_show,
    mark_name,
    rankings_route,
    rating_on,
    use_marks,
)
from virage_client.features.history.opponents import names_on_page, opponent_id
from virage_client.features.history.paging import use_pages
from virage_client.features.history.plot import Line, Plot
from virage_client.features.history.widgets import figure, game_choice, note, share_bar
from virage_client.features.history.wording import day_text, local, percent, signed, texts
from virage_client.i18n.names import for_two_lines, shortened
from virage_client.ui.theme import BODY, COLUMN_WIDTH, MARGIN, SMALL, TOUCH_SIZE
from virage_client.ui.widgets.buttons import Button, tappable
from virage_client.ui.widgets.icons import icon, picture
from virage_client.ui.widgets.layout import Panel, column, equal_row, grow, row
from virage_client.ui.widgets.placeholders import EmptyState, LoadingState
from virage_client.ui.widgets.text import display_text, labelled, name_text, text

_PANEL_PADDING = 28
_AXIS_STEP = 20
_POINTS_A_PAGE = 100


@ft.component
def PlayerScreen(player_id: str) -> ft.Control:
    app = use_app()
    t = texts(app)
    load = use_kept_load("statistics", lambda: app.api.history.statistics(player_id), [player_id])
    friendship, question = use_friendship(app, player_id, shortened(load.value.name) if load.value else "")
    if load.value is None:
        gone = load.error is not None and load.error.code in ("not_found", "invalid_request")
        return Screen(
            t("stats.title"), EmptyState("person", t("stats.missing")) if gone else LoadingState(load)
        )
    player = load.value
    games = {stats.game: stats for stats in player.games if stats.game in game_ids()}
    chosen = Filters.of(app.navigation.current).game
    stats = games.get(chosen or "") or max(games.values(), key=lambda each: each.matches)
    me = app.player.id if app.player else None
    together = Filters(game=stats.game, opponent=player_id)
    names = names_on_page(player, stats.head_to_head, t)
    rankings = rankings_route(stats.game, "programs" if player.automated else "people")
    return ListScreen(
        for_two_lines(names[player.player_id]),
        note(t("friends.own_tag", tag=player.tag), app.palette) if me == player_id and player.tag else None,
        friendship,
        game_choice(stats.game, t, lambda game: app.go(player_route(player_id, game))),
        *(_panels(app, player, stats, names) if stats.matches else [EmptyState("flag", t("stats.none"))]),
        actions=[ShareIcon(player_route(player_id, stats.game), player.name)],
        overlay=question,
        footer=equal_row(
            Button(t("stats.matches"), lambda: app.go(Filters(player_id, stats.game).route), symbol="list"),
            Button(t("stats.together"), lambda: app.go(together.route), symbol="people")
            if me and me != player_id
            else Button(t("leaders.title"), lambda: app.go(rankings), symbol="trophy"),
        ),
    )


def _panels(
    app: App, player: PlayerStats, stats: GameStats, names: Mapping[str, str]
) -> list[ft.Control | None]:
    t, board = texts(app), get_board(stats.game, app.look)
    picks = [
        figure(
            board.piece_name(pick.pick),
            t("stats.wins_of", count=pick.wins, matches=pick.matches),
            picture(board.piece_picture(pick.pick), 28),
        )
        for pick in stats.picks
    ]
    figures = [figure(*line) for line in board.figure_lines(stats.figures)]
    rivals = [(rival, names[opponent_id(rival)]) for rival in stats.head_to_head]
    ladder = ladder_to_show(stats, automated=player.automated)
    rating = rating_on(ladder, stats)
    return [
        _overview(app, stats),
        RatingPanel(player.player_id, stats.game, ladder, rating)
        if rating
        else Panel(note(t(f"rating.how.{ladder}"), app.palette), title=t("rating.none")),
        Panel(
            note(t("rivals.key"), app.palette),
            *(
                _rival(app, Filters(player.player_id, stats.game, opponent_id(rival)), rival, name)
                for rival, name in rivals
            ),
            title=t("rivals.title"),
            gap=6,
        ),
        Panel(*figures, title=t("stats.figures"), gap=8) if figures else None,
        Panel(*picks, title=t("stats.picks"), gap=8) if picks else None,
    ]


def _overview(app: App, stats: GameStats) -> ft.Control:
    t, palette = texts(app), app.palette

    def big(key: str, value: object) -> ft.Control:
        label = text(t(key), SMALL - 1, palette.muted, centred=True, lines=1)
        return labelled(
            f"{t(key)}, {value}", column(display_text(str(value), 24), label, gap=0, centred=True)
        )

    counts = {"wins": stats.wins, "draws": stats.draws, "losses": stats.losses}
    return Panel(
        equal_row(
            big("stats.matches", stats.matches),
            big("stats.win_rate", percent(stats.wins / stats.matches, t)),
            big("stats.streak", stats.streak),
            big("stats.best_streak", stats.best_streak),
        ),
        share_bar([(stats.wins, palette.good), (stats.draws, palette.line), (stats.losses, palette.bad)], 10),
        text(
            " · ".join(t(f"stats.{key}", count=count) for key, count in counts.items()), SMALL, centred=True
        ),
    )


def _rival(app: App, meetings: Filters, rival: HeadToHead, name: str) -> ft.Control:
    """A head-to-head row. Tapping it lists the matches against that player or level of bot."""
    t, palette = texts(app), app.palette
    bar = share_bar(
        [(rival.ahead, palette.good), (rival.level, palette.line), (rival.behind, palette.bad)], 6
    )
    score = text(f"{rival.ahead} – {rival.level} – {rival.behind}", BODY, bold=True)
    face = ft.Container(
        row(
            icon("bot" if rival.bot else "person", palette.muted, 20),
            grow(column(row(name_text(name, expand=True), score), bar, gap=3)),
            icon("next", palette.muted, 16),
        ),
        height=TOUCH_SIZE,
        ink=True,
    )
    label = t("rivals.line", name=name, ahead=rival.ahead, level=rival.level, behind=rival.behind)
    return tappable(face, label, partial(app.go, meetings.route))


def rating_line(points: Sequence[RatingPoint]) -> list[int]:
    """The ratings to plot, oldest first, starting from the rating before the first of these matches."""
    return [points[-1].rating - points[-1].change, *(point.rating for point in reversed(points))]


def rating_plot(ratings: Sequence[int], width: float) -> Plot:
    low = math.floor(min(ratings) / _AXIS_STEP) * _AXIS_STEP
    high = max(math.ceil(max(ratings) / _AXIS_STEP) * _AXIS_STEP, low + _AXIS_STEP)
    return Plot(width, 130, len(ratings), low, high, left=40)


@ft.component
def RatingPanel(player_id: str, game: str, ladder: Ladder, rating: Rating) -> ft.Control:
    app = use_app()
    t, palette = texts(app), app.palette
    pages = use_pages(
        lambda cursor: app.api.history.ratings(
            player_id, game, cursor=cursor, limit=_POINTS_A_PAGE, ladder=ladder
        ),
        t("rating.earlier"),
        [player_id, game, ladder],
    )
    marks = [
        figure(mark_name(mark, t), str(mark.rating), icon("bot", palette.muted, 20))
        for mark in use_marks(game, ladder).value or ()
    ]
    change = pages.items[0].change if pages.items else 0
    facts = [
        t("rating.matches", count=rating.matches),
        *([t("rating.provisional")] if rating.provisional else []),
    ]
    headline = row(
        display_text(str(rating.rating), 32),
        text(signed(change), BODY, palette.bad if change < 0 else palette.good, bold=True)
        if change
        else None,
        grow(ft.Container(note(" · ".join(facts), palette), alignment=ft.Alignment.CENTER_RIGHT)),
    )
    chart = _rating_chart(app, pages.items) if pages.items else LoadingState(pages.first)
    return Panel(headline, chart, pages.more, *marks, title=t(f"rating.title.{ladder}"), gap=6)


def _rating_chart(app: App, points: Sequence[RatingPoint]) -> ft.Control:
    t, palette, ratings = texts(app), app.palette, rating_line(points)
    plot = rating_plot(ratings, min(app.width - 2 * MARGIN, COLUMN_WIDTH) - _PANEL_PADDING)
    lines = picture(
        plot.picture([Line(ratings, palette.info, 2.6)], palette, filled=True), plot.width, plot.height
    )
    levels = [
        ft.Container(text(f"{level:.0f}", SMALL - 2, palette.muted), left=6, top=plot.y(level) - 7)
        for level in plot.levels
    ]
    first, last = (day_text(local(point.at).date(), t) for point in (points[-1], points[0]))
    chart = ft.Stack([lines, *levels], width=plot.width, height=plot.height)
    label = t("rating.chart", start=ratings[0], first=first, end=ratings[-1], last=last)
    return labelled(label, column(chart, row(grow(note(first, palette)), note(last, palette)), gap=2))
