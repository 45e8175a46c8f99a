"""The two forms that lead to a seat: one takes an invite code, and the other a partner, a piece and a name."""

from collections.abc import Callable, Mapping, Sequence

import flet as ft

from virage_client.api import Seat
from virage_client.app.context import App, use_app
from virage_client.app.navigation import match_route
from virage_client.features.lobby.accept_form import AcceptForm
from virage_client.features.lobby.code_lookup import invitation_route
from virage_client.features.lobby.invitation_draft import InvitationDraft
from virage_client.features.lobby.partners import partner_choices
from virage_client.features.lobby.seating import PiecePicker
from virage_client.ui.text_input import parse_code
from virage_client.ui.widgets.fields import Choice
from virage_client.ui.widgets.layout import Panel
from virage_client.ui.widgets.line_form import LineForm
from virage_client.ui.widgets.text import heading, text
from virage_engine.game import AnyGame


def code_form(app: App) -> ft.Control:
    """Opens the invitation whose code or link is typed."""
    t = app.t

    async def look_up(typed: str) -> str | None:
        if (code := parse_code(typed)) is None:
            return t("code.malformed")
        if (route := await invitation_route(app.api, code)) is None:
            return t("error.bad_invite")
        app.go(route)
        return None

    return LineForm(t("join.code"), t("join.find"), look_up)


def _partner_field(
    app: App, partners: Mapping[int, str], seat: int, on_change: Callable[[int], object]
) -> ft.Control:
    if len(partners) == 1:
        return text(app.t("partner.is", name=partners[seat]), bold=True)
    return Choice(app.t("partner.choose"), partners, seat, on_change, per_row=2)


@ft.component
def JoinForm(
    match_id: str,
    rules: AnyGame,
    seats: Sequence[Seat],
    code: str | None = None,
    draft: InvitationDraft | None = None,
    *,
    seats_kept: bool = False,
) -> ft.Control:
    """Picks a partner and a piece, and takes a seat. A player with no name yet types one here.

    A `draft` sits down at once, unless there is a partner to choose: the table may fill and start before its guest
    could move. With `seats_kept`, as in a rematch, the server knows the guest's seat.
    """
    app = use_app()
    t = app.t
    picks, set_picks = ft.use_state(tuple[str, ...]())
    taken = {piece for seat in seats for piece in seat.picks}
    free = [piece for piece in picks if piece not in taken]
    partners = {} if seats_kept else partner_choices(seats, t)
    wanted, set_wanted = ft.use_state(-1)
    seat = wanted if wanted in partners else next(iter(partners), None)

    async def sit() -> None:
        asked = seat if len(partners) > 1 else None  # With no choice, any empty seat will do.
        await app.request_as_player(lambda api: api.join(match_id, code, free, seat=asked))
        app.go(match_route(match_id))

    return Panel(
        None if seat is None else _partner_field(app, partners, seat, set_wanted),
        heading(t("piece.title")) if rules.pieces.names else None,
        PiecePicker(rules, len(seats), free, set_picks, taken) if rules.pieces.names else None,
        AcceptForm(t("join.sit"), sit, draft, wait=len(partners) > 1),
    )
