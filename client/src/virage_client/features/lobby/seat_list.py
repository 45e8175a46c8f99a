"""Who sits where at a table that is waiting: in seat order, or team by team."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial

import flet as ft

from virage_client.api import Seat
from virage_client.app.context import App, use_app
from virage_client.boards.registry import get_board
from virage_client.features.lobby.partners import partners_of, seats_to_move_to
from virage_client.i18n.names import seat_names
from virage_client.i18n.results import has_teams, sides
from virage_client.ui.theme import BODY, SMALL, TOUCH_SIZE
from virage_client.ui.widgets.buttons import IconButton, tappable
from virage_client.ui.widgets.icons import icon, picture
from virage_client.ui.widgets.layout import column, grow, row, tag
from virage_client.ui.widgets.text import labelled, name_text, text


def _plate(app: App, game: str, seat: Seat, name: str, *marks: ft.Control) -> ft.Container:
    palette, board = app.palette, get_board(game, app.look)
    symbol = icon(
        "bot" if seat.bot or seat.automated else "person", palette.line if seat.empty else palette.ink
    )
    pieces: list[ft.Control] = [picture(board.piece_picture(piece), 30) for piece in seat.picks]
    return ft.Container(
        row(
            *(pieces or [ft.Container(symbol, width=30, alignment=ft.Alignment.CENTER)]),
            name_text(
                name, BODY + 1, palette.muted if seat.empty else None, bold=not seat.empty, expand=True
            ),
            *marks,
        ),
        height=TOUCH_SIZE,
        padding=ft.Padding.symmetric(horizontal=10),
        bgcolor=None if seat.empty else palette.well,
        border=ft.Border.all(1.5, palette.line) if seat.empty else None,
        border_radius=10,
    )


@ft.component
def SeatList(
    game: str,
    seats: Sequence[Seat],
    you: int | None,
    host: int | None = None,
    reserved: Mapping[int, str] | None = None,
    *,
    tagged: Collection[str] = (),
    on_free: Callable[[Seat], None] | None = None,
    on_sit: Callable[[int], object] | None = None,
) -> ft.Control:
    """`reserved` maps an empty seat to the name of a player who is invited. `on_free` is for the host.

    With `on_sit`, a seated player can move to an empty seat of another team.
    """
    app = use_app()
    t, palette, kept = app.t, app.palette, reserved or {}
    names, teams = seat_names(seats, t, tagged=tagged), has_teams(seats)
    own_side = None if you is None else seats[you].side
    on_offer = set() if you is None else seats_to_move_to(seats, you) - kept.keys()

    def team_name(seat: Seat) -> str:
        return t("seat.team", number=seat.side + 1)

    def offer(seat: Seat, sit: Callable[[int], object]) -> ft.Control:
        face = _plate(app, game, seat, names[seat.seat], text(t("seat.sit"), BODY, palette.info, bold=True))
        face.ink = True
        partners = t.join_list([names[partner.seat] for partner in partners_of(seat, seats)])
        name = [t("seat.sit"), team_name(seat), partners and t("list.with", names=partners)]
        return tappable(
            face, ", ".join(filter(None, name)), partial(sit, seat.seat), identifier=f"sit-{seat.seat}"
        )

    def line(seat: Seat) -> ft.Control:
        if on_sit and seat.seat in on_offer:
            return offer(seat, on_sit)
        name = kept.get(seat.seat, names[seat.seat])
        roles = [t(key) for key, index in (("seat.you", you), ("seat.host", host)) if index == seat.seat]
        if seat.seat in kept:
            roles = [t("seat.invited")]
        elif seat.side == own_side and seat.seat != you:
            roles.insert(0, t("seat.partner"))
        marks = (tag(role, palette.well if seat.empty else palette.panel, palette.ink) for role in roles)
        spoken = [name, *roles, team_name(seat)] if teams else [name, *roles]
        named = labelled(", ".join(spoken), _plate(app, game, seat, name, *marks))
        if on_free is None or seat.empty or seat.seat == you:
            return named
        free = IconButton("close", t("free.name", name=name), partial(on_free, seat), palette.muted)
        return row(grow(named), free, gap=0)

    def team(members: Sequence[Seat]) -> ft.Control:
        own = members[0].side == own_side
        title = t("seat.team.yours") if own else team_name(members[0])
        return column(
            text(title, SMALL, palette.ink if own else palette.muted, bold=True), *map(line, members), gap=4
        )

    if not teams:
        return column(*map(line, seats), gap=6)
    return column(*(team([seats[index] for index in side]) for side in sides(seats)), gap=8)
