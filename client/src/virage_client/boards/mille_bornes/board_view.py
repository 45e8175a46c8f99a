"""The shared table, with this edition's pawns and its note on the shoe."""

import flet as ft

from virage_client.boards.mille_bornes.heading import PlayerHeading
from virage_client.boards.mille_bornes_common.art.vehicles import Vehicle
from virage_client.boards.mille_bornes_common.layout import Room
from virage_client.boards.mille_bornes_common.table import AnyTable, Table, TableScene
from virage_client.boards.mille_bornes_common.table_view import GameParts, use_table
from virage_client.i18n.texts import Texts
from virage_client.ui.look import Look
from virage_engine.mille_bornes.cards import DECK, GOAL, Pawn
from virage_engine.mille_bornes.view import View

VEHICLES: dict[str, Vehicle] = {
    Pawn.MARIO: Vehicle.ROADSTER,
    Pawn.LUIGI: Vehicle.VAN,
    Pawn.PEACH: Vehicle.SCOOTER,
    Pawn.YOSHI: Vehicle.TRACTOR,
}


def table_of(view: View) -> Table[View]:
    return Table.of(
        view,
        hand_sizes=tuple(player.hand_size for player in view.players),
        cars=view.players,
        vehicles=[VEHICLES[player.pawn] for player in view.players],
        goal=GOAL,
    )


def _shoe_note(view: View, t: Texts) -> str:
    if view.reshuffles_left:
        return t("table.shoe_reshuffles", count=view.reshuffles_left)
    return t(
        "table.shoe_plays_out" if view.options.play_out else "table.shoe_ends",
        count=view.shoe_distance_at_most,
    )


@ft.component
def BoardView(scene: TableScene, look: Look) -> ft.Control:
    def heading(table: AnyTable, seat: int) -> PlayerHeading:
        hand = scene.all_views[seat].hand if scene.all_views else None
        return PlayerHeading(scene.names[seat], table.hand_sizes[seat], hand)

    return use_table(scene, look, GameParts(heading, DECK, _shoe_note(scene.view.view, look.t), Room()))
