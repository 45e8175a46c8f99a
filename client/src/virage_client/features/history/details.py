"""The sheet with a finished match's result, and the proof that its dice were fair."""

import json
from functools import partial

import flet as ft

from virage_client.api.history_models import Record
from virage_client.app.context import App, use_app
from virage_client.app.navigation import player_route
from virage_client.app.widgets.sharing import CopyIcon
from virage_client.app.widgets.sheet import Sheet
from virage_client.features.history.replay_model import ReplayModel
from virage_client.features.history.widgets import note
from virage_client.features.history.wording import counted_text, duration_text, moment_text
from virage_client.features.table.commentary import ending_text, score_text
from virage_client.i18n.names import seat_names
from virage_client.i18n.results import places_by_side, ranked_seats
from virage_client.i18n.texts import Texts
from virage_client.ui.theme import BODY, SMALL, TOUCH_SIZE
from virage_client.ui.widgets.buttons import Action, Button, tappable
from virage_client.ui.widgets.fields import ErrorMessage
from virage_client.ui.widgets.icons import icon, picture
from virage_client.ui.widgets.layout import Panel, column, equal_row, grow, row
from virage_client.ui.widgets.text import display_text, live_region, name_text, text
from virage_engine import codec
from virage_engine.registry import get_game
from virage_engine.verify import RecordError, UncheckableError, verify


def check(record: Record, t: Texts) -> tuple[bool, str]:
    """Replay a record with this device's rules. Return whether it is valid, and a sentence that says so."""
    try:
        verified = verify(record.whole)
    except UncheckableError as error:
        return False, t("proof.uncheckable", detail=error)
    except RecordError as error:
        return False, t("proof.fails", detail=error)
    if verified.rounds and verified.rounds > 1:
        return True, t("proof.holds_rounds", rounds=verified.rounds, moves=verified.moves)
    return True, t("proof.holds", count=verified.moves)


@ft.component
def DetailsSheet(model: ReplayModel, on_close: Action) -> ft.Control:
    app = use_app()
    t, record, result = model.t, model.record, model.record.result
    rules = get_game(record.game, record.rules_version)
    options = model.board.options_summary(codec.load(rules.types.options, record.options))
    facts = [
        moment_text(record.ended_at, t),
        t("row.moves", count=len(model.replay.items) - 1),
        duration_text(record.started_at, record.ended_at, t),
        "" if record.void else counted_text(record, t),
        *options,
    ]
    order = ranked_seats(result, record.seats) if result else record.seats
    last_view = model.replay.view(len(model.replay.items) - 1, None)
    return Sheet(
        model.result_title,
        on_close,
        text(
            ending_text(result.reason, record.seats, model.board, t) if result else t("result.abandoned.note")
        ),
        text(t("details.void"), bold=True) if record.void else None,
        note(" · ".join(filter(None, facts)), app.palette),
        column(
            *(
                _standing(app, model, seat.seat, score_text(model.board, last_view, result, seat, t))
                for seat in order
            ),
            gap=4,
        ),
        Proof(record, t),
        tall=True,
    )


def _standing(app: App, model: ReplayModel, seat: int, score: str) -> ft.Control:
    """A seat's row in the result. Tapping it opens the player's statistics."""
    t, result, occupant = model.t, model.record.result, model.record.seats[seat]
    place = t.ordinal(places_by_side(result, model.record.seats)[seat]) if result else ""
    player_id = occupant.player_id if occupant.name and not model.from_file else None
    name = seat_names(model.record.seats, t)[seat]  # In full, where `model.names` may be shortened.
    visit = partial(app.go, player_route(player_id, model.record.game)) if player_id else None
    face = ft.Container(
        row(
            ft.Container(display_text(place, 17), width=34) if place else None,
            *(picture(model.board.piece_picture(piece), 28) for piece in occupant.picks),
            None if occupant.picks else picture(model.piece(seat), 22),  # The key to the chart's colours.
            name_text(name, BODY, bold=True, expand=True),
            text(score, BODY - 1),
            icon("next", app.palette.muted, 16) if visit else ft.Container(width=16),
        ),
        height=TOUCH_SIZE,
        padding=ft.Padding.symmetric(horizontal=10),
        bgcolor=app.palette.panel,
        border_radius=10,
    )
    return tappable(face, ", ".join(filter(None, (place, name, score))), visit)


@ft.component
def Proof(record: Record, t: Texts) -> ft.Control:
    app = use_app()
    palette = app.palette
    unchecked: tuple[bool, str] | None = None
    checked, set_checked = ft.use_state(unchecked)

    def digits(name: str, value: str) -> ft.Control:
        halves = f"{value[: len(value) // 2]}\n{value[len(value) // 2 :]}"
        words = column(
            text(t(f"proof.{name}"), SMALL, bold=True), text(halves, SMALL - 1, palette.muted), gap=0
        )
        return row(grow(words), CopyIcon(t(f"proof.copy_{name}"), value, t("proof.copied")))

    async def save() -> None:
        await app.device.save_file(
            f"virage-{record.id}.json", json.dumps(record.whole, ensure_ascii=False).encode()
        )

    outcome = None
    if checked:
        holds, words = checked
        good = row(
            icon("check", palette.good, 20), text(words, SMALL + 1, palette.good, bold=True, expand=True)
        )
        outcome = live_region(good) if holds else ErrorMessage(words)
    return Panel(
        note(t("proof.how"), palette),
        digits("commitment", record.seed_commitment),
        digits("seed", record.seed),
        outcome,
        equal_row(
            Button(t("proof.check"), lambda: set_checked(check(record, t)), "primary", size=BODY - 1),
            Button(t("proof.save"), save, size=BODY - 1),
        ),
        note(t("proof.elsewhere"), palette),
        title=t("proof.title"),
    )
