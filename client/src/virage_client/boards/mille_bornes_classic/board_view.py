"""The shared table, with a panel for each side, the score sheet and the choice at 700 km."""

import flet as ft

from virage_client.boards.mille_bornes_classic.heading import Driver, SideHeading
from virage_client.boards.mille_bornes_classic.score_sheet import use_score_sheet
from virage_client.boards.mille_bornes_common.action_bar import Question
from virage_client.boards.mille_bornes_common.art.vehicles import Vehicle
from virage_client.boards.mille_bornes_common.layout import TWO_ROWS, Room
from virage_client.boards.mille_bornes_common.table import Table, TableScene
from virage_client.boards.mille_bornes_common.table_view import GameParts, use_table
from virage_client.ui.look import Look
from virage_engine.mille_bornes_classic.moves import EXTEND, FINISH
from virage_engine.mille_bornes_classic.tables import deck_for
from virage_engine.mille_bornes_classic.view import View

VEHICLES = (Vehicle.ROADSTER, Vehicle.TRACTOR, Vehicle.VAN)
"""Red, blue and green, as the first of `SIDE_COLOURS` are."""
ROOM = Room(panel_height=TWO_ROWS, circuit_height=150, piles=4)


def table_of(view: View) -> Table[View]:
    return Table.of(view, hand_sizes=view.hand_sizes, cars=view.sides, vehicles=VEHICLES, goal=view.trip)


@ft.component
def BoardView(scene: TableScene, look: Look) -> ft.Control:
    t = look.t

    def heading(table: Table[View], side: int) -> SideHeading:
        crew = table.crew(side)
        drivers = [
            Driver(
                scene.names[seat],
                to_act=seat == table.turn,
                is_partner=table.seat in crew and seat != table.seat,
                hand_size=table.hand_sizes[seat],
                hand=scene.all_views[seat].hand if scene.all_views else None,
            )
            for seat in crew
        ]
        return SideHeading(tuple(drivers), table.view.sides[side].total)

    question = None
    if EXTEND in scene.moves:
        question = Question(
            t("extension.title"), t("extension.note"), {t("table.extend"): EXTEND, t("table.finish"): FINISH}
        )
    score_pad, score_sheet = use_score_sheet(scene, look)
    deck = deck_for(len(scene.names))
    parts = GameParts(heading, deck, t("table.shoe_plays_out"), ROOM, [score_pad], question, score_sheet)
    return use_table(scene, look, parts)
