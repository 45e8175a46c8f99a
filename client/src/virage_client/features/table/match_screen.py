"""The screen at `/match/ID`. It shows the waiting room or the table, according to the match's status."""

from collections.abc import Callable

import flet as ft

from virage_client.api import ApiError, Match, Status
from virage_client.api.events import Reacted
from virage_client.app.context import App, use_app
from virage_client.app.navigation import HOME
from virage_client.app.widgets.screen import Screen
from virage_client.boards.protocol import Cue
from virage_client.boards.registry import can_show, game_title, get_board
from virage_client.connection import Link, connect
from virage_client.features.lobby.presence import freed_players
from virage_client.features.table.commentary import reaction_line
from virage_client.features.table.playback import Playback
from virage_client.features.table.reaction_faces import reaction_face
from virage_client.features.table.table_screen import TableScreen
from virage_client.i18n.names import seat_names
from virage_client.i18n.wording import error_text
from virage_client.ui.hooks import Signal, use_changes, use_task
from virage_client.ui.widgets.buttons import Button
from virage_client.ui.widgets.placeholders import EmptyState


def _open_playback(app: App, match_id: str, on_change: Callable[[], None]) -> Playback:
    def on_reaction(match: Match, reacted: Reacted) -> None:
        app.show_message(
            reaction_line(reacted, seat_names(match.seats, app.t), app.t), reaction_face(reacted.reaction)
        )
        app.play_cue(Cue.REACTION)

    return Playback(
        connect(app.device, match_id),
        lambda game, view, event: get_board(game, app.look).animate(view, event),
        on_change=on_change,
        on_cue=app.play_cue,
        on_reaction=on_reaction,
        on_refusal=app.show_error,
    )


def _error_state(app: App, error: ApiError) -> ft.Control:
    t = app.t
    words = t("match.missing") if error.code == "not_found" else error_text(error, t)
    return EmptyState("warning", words, Button(t("home"), lambda: app.go(HOME), symbol="home"))


def _freed_state(app: App, match: Match) -> ft.Control:
    t, tables = app.t, Button(app.t("tables.title"), lambda: app.go("/tables"), symbol="globe")
    return EmptyState("person", t("freed", game=game_title(match.game, t)), tables)


def _waiting(playback: Playback, match: Match) -> ft.Control:
    """Imported here, since a match against bots needs neither, and the QR library is slow to import."""
    if match.paired and match.you is not None:
        from virage_client.features.table.pairing_room import PairingRoom

        return PairingRoom(playback, match)
    from virage_client.features.table.waiting_room import WaitingRoom

    return WaitingRoom(playback, match)


@ft.component
def MatchScreen(match_id: str) -> ft.Control:
    app = use_app()
    t, player = app.t, app.player
    changes = ft.use_memo(Signal, [])
    use_changes(changes)
    playback = ft.use_memo(lambda: _open_playback(app, match_id, changes.send), [player and player.token])
    use_task(playback.run, [playback])
    match = playback.match
    if playback.error:
        return Screen(t("match.title"), _error_state(app, playback.error))
    if match is None:
        lost = playback.link is Link.LOST
        return Screen(
            t("match.title"),
            EmptyState("offline", t("link.lost")) if lost else EmptyState("clock", t("loading")),
        )
    if not can_show(match.game, match.rules_version):
        return Screen(t("match.title"), EmptyState("warning", t("error.unknown_game")))
    if match.view is None and match.you is None and player and player.id in freed_players(playback.log):
        return Screen(t("match.title"), _freed_state(app, match))
    if match.status is Status.WAITING:
        return _waiting(playback, match)
    if match.view is None:
        closed = t("rematch.declined" if match.declined and match.series else "match.closed")
        return Screen(t("match.title"), EmptyState("flag", closed, Button(t("home"), lambda: app.go(HOME))))
    return TableScreen(playback, match)
