from copy import deepcopy
from dataclasses import fields

import pytest

from tests.client.mille_bornes.races import NAMES
from tests.client.mille_bornes_classic.tables import board, match
from tests.engine.mille_bornes.position import attack, discard
from tests.engine.mille_bornes_classic.position import car, make, position
from virage_client.i18n.texts import LANGUAGES
from virage_engine.mille_bornes_classic.car import Car
from virage_engine.mille_bornes_classic.game import GAME
from virage_engine.mille_bornes_classic.moves import EXTEND
from virage_engine.mille_bornes_common.events import Drew
from virage_engine.mille_bornes_common.moves import ACCEPT, COUP_FOURRE


def public(view):
    table = board().table(view)
    cars = [[getattr(each, field.name) for field in fields(Car)] for each in table.cars]
    score = (
        table.view.hand_number,
        table.view.last_score,
        [(side.total, side.hand_points) for side in table.view.sides],
    )
    return cars, table.hand_sizes, table.discards, table.shoe, table.pending_attack, table.goal, score


@pytest.mark.parametrize("still", [False, True])
def test_playing_out_a_move_ends_on_the_true_table(still):
    drawer, kinds = board(reduced_motion=still), set()
    for seats in GAME.seat_counts:
        view = None
        for state, events in match(seats, seed=seats, always=EXTEND if seats == 3 else None):
            true, untouched = GAME.view(state, 0), view
            before = deepcopy(untouched)
            for event in events if view else ():
                kinds.add(event.type)
                steps = drawer.animate(view, event)
                view = steps[-1].view if steps else view
            assert untouched == before
            assert view is None or public(view) == public(true)
            view = true
    assert {"coup_fourre_played", "passed", "extended", "trip_completed", "hand_scored", "dealt"} <= kinds


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("seats", [2, 6])
def test_every_event_move_and_decision_of_a_match_is_worded(seats, language):
    drawer, names = board(language), NAMES[:seats]
    for state, events in match(seats, seed=1):
        for event in events:
            line = drawer.log_line(event, names)
            assert (line is None) == isinstance(event, Drew)
            assert "None" not in (line or "")
        if (seat := GAME.to_act(state)) is not None:
            view, moves = GAME.view(state, seat), GAME.legal_moves(state)
            assert len({drawer.move_text(move, view, names) for move in moves}) == len(moves)
            assert 0 < len(drawer.prompt(view, moves)) <= 30
            assert all(tip.text for tip in drawer.tips(view, moves))
            assert all(
                f"why.{each.reason}" in drawer.t
                for each in view.refused
                if each.move != COUP_FOURRE and EXTEND not in moves
            )
    assert drawer.ending_text(GAME.result(state).reason)
    assert len(drawer.figure_lines({})) == len(GAME.figures(state, [])[0])


def test_the_log_names_both_partners():
    state = position("accident", "km25", "km25", "km25", cars=[car(50), car(75)], shoe="", target_points=1)
    events = make(state, attack("accident", 1), ACCEPT, ACCEPT, *[discard("km25")] * 3)
    assert [board().log_line(events[at], NAMES[:4]) for at in (0, -1)] == [
        "Zoé attacks Max and Ugo: Accident.",
        "Hand 1 ends. Zoé and Léa: 50. Max and Ugo: 75.",
    ]
