"""The sheet that shows a match's result, with Replay, Share, and Rematch or the way back to its competition."""

import time
from collections.abc import Callable
from enum import Enum, auto
from functools import partial

import flet as ft

from virage_client.api import Match
from virage_client.app.context import App, use_app
from virage_client.app.navigation import HOME, match_route
from virage_client.app.widgets.sharing import ShareButton
from virage_client.app.widgets.sheet import Sheet
from virage_client.boards.registry import get_board
from virage_client.features.account.offer_cards import OfferCard
from virage_client.features.account.offers import Offers
from virage_client.features.friends.contacts import use_contacts
from virage_client.features.table import commentary
from virage_client.features.table.competition_link import CompetitionLink
from virage_client.features.table.playback import Playback
from virage_client.features.table.rematch import Rematch, RematchState, use_rematch
from virage_client.features.table.running_score import running_score
from virage_client.features.table.standing import standings
from virage_client.i18n.names import seat_names
from virage_client.ui.hooks import use_async_action, use_tap_guard
from virage_client.ui.theme import SMALL, TOUCH_SIZE
from virage_client.ui.widgets.art import finish_flags
from virage_client.ui.widgets.buttons import Action, Button
from virage_client.ui.widgets.layout import column, equal_row, grow, row
from virage_client.ui.widgets.text import live_region, text

_OPENS_THE_REMATCH = {RematchState.MISSED: "list.watch", RematchState.FINISHED: "result.title"}
"""The labels of a second button, for the states in which Rematch would offer a new one."""


class ResultTrigger(Enum):
    """Why the result sheet is open."""

    ENDED = auto()
    """The match has just ended, so the sheet may open under a player who is still tapping."""
    ASKED = auto()
    ARRIVED = auto()
    """The match was already over when opened. The sheet gets no history entry: browsers skip those made with no
    tap.
    """


def _onward(
    app: App, competition: CompetitionLink, home: ft.Control, guarded: Callable[[Action], Action | None]
) -> ft.Control:
    """In place of Rematch: the standings and, once it opens, the next match."""
    t, next_route = app.t, competition.next_match_route
    to_standings = partial(Button, t("competition.standings"), guarded(partial(app.go, competition.route)))
    if next_route:
        play = Button(t("competition.next_match"), guarded(partial(app.go, next_route)), "primary")
        buttons = equal_row(to_standings(symbol="podium"), play)
    else:
        buttons = equal_row(home, to_standings("primary", symbol="podium"))
    return column(
        live_region(text(competition.news, bold=True)) if competition.news else None, buttons, gap=10
    )


@ft.component
def ResultSheet(
    playback: Playback,
    match: Match,
    trigger: ResultTrigger,
    on_close: Action,
    competition: CompetitionLink | None,
) -> ft.Control:
    app = use_app()
    t, result, offline = app.t, match.result, playback.connection.offline
    board, names = get_board(match.game, app.look), seat_names(match.seats, t)
    action, on_early_tap = use_async_action(app.show_error), use_tap_guard(trigger is ResultTrigger.ENDED)
    latest = use_rematch(app, match)
    played_online = not offline and match.you is not None
    met_people = played_online and commentary.count_people(match) > 1
    contacts = use_contacts(app, wanted=met_people)
    sheet = partial(Sheet, on_stray_tap=on_early_tap, takes_back=trigger is not ResultTrigger.ARRIVED)

    def guarded(on_tap: Action) -> Action | None:
        return None if on_early_tap else on_tap

    shared = offline and commentary.count_people(match) > 1
    short_names = seat_names(match.seats, t, short=True)
    title = commentary.result_title(match, short_names, t, shared_device=shared)
    home = Button(t("home"), guarded(lambda: app.go(HOME)), symbol="home")
    onward = _onward(app, competition, home, guarded) if competition else None
    if result is None:
        note = t("competition.abandoned" if competition else "result.abandoned.note")
        return sheet(title, on_close, text(note), onward or home)

    async def rematch() -> None:
        app.go(match_route(await playback.connection.rematch()))

    async def decline() -> None:
        await app.api.decline(match.id)

    def news_of(rematch: Rematch) -> ft.Control:
        words = grow(live_region(text(t(f"result.rematch.{rematch.state}"), bold=True)))
        if rematch.state is RematchState.OFFERED:
            on_decline = None if action.busy else guarded(lambda: action.run(decline))
            return row(words, Button(t("rematch.decline"), on_decline, height=TOUCH_SIZE))
        label, on_open = (
            _OPENS_THE_REMATCH.get(rematch.state),
            guarded(lambda: app.go(match_route(rematch.id))),
        )
        return row(words, Button(t(label), on_open, height=TOUCH_SIZE) if label else None)

    record = f"/history/{match.id}"
    again = Button(
        t("result.rematch"),
        None if action.busy else guarded(lambda: action.run(rematch)),
        "primary",
        symbol="again",
    )
    actions = column(
        news_of(latest) if latest else None,
        onward or equal_row(home, again if offline or match.you is not None else None),
        None
        if offline
        else equal_row(
            Button(t("result.replay"), guarded(lambda: app.go(record)), symbol="play"),
            ShareButton(record, title, enabled=on_early_tap is None),
        ),
        gap=10,
    )
    notes = (
        commentary.ending_text(result.reason, match.seats, board, t),
        commentary.rating_note(match, names, t),
    )
    series = match.series if match.series and match.series.played > 1 else None
    lines = standings(
        app, match, result, befriending=contacts if met_people else None, enabled=on_early_tap is None
    )
    offer = played_online and Offers(app.device).choose("result", time.time())
    needed = (
        340
        + 50 * len(match.seats)
        + (54 if latest or competition else 0)
        + (66 if series else 0)
        + (130 if offer else 0)
    )
    roomy = app.height > needed + 120
    return sheet(
        title,
        on_close,
        finish_flags(86, cup=shared or match.you is None or match.you in result.winners) if roomy else None,
        column(*(text(note, SMALL + 1, app.palette.muted, centred=roomy) for note in notes if note), gap=2),
        column(*lines, gap=6),
        running_score(app, series, match.seats, short_names) if series else None,
        OfferCard("result") if played_online else None,
        footer=actions,
        tall=app.height < needed,
    )
