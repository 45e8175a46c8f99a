from copy import deepcopy
from dataclasses import fields
from itertools import pairwise

import pytest

from tests.client.mille_bornes.races import NAMES, board, race
from tests.engine.mille_bornes.position import car, make, play, position
from virage_client.i18n.texts import LANGUAGES
from virage_engine.mille_bornes.events import Drew, RaceEnded
from virage_engine.mille_bornes.game import GAME
from virage_engine.mille_bornes.state import Car


def public(view):
    table = board().table(view)
    cars = [[getattr(car, field.name) for field in fields(Car)] for car in table.cars]
    return cars, table.hand_sizes, table.discards, table.shoe, table.pending_attack


@pytest.mark.parametrize("still", [False, True])
@pytest.mark.parametrize("seats", [2, 3, 4])
def test_playing_out_a_move_ends_on_the_true_table(seats, still):
    drawer, kinds = board(reduced_motion=still), set()
    for seed in range(6):
        view = None
        for state, events in race(seats, seed, play_out=seed % 2 == 1, reshuffle=seed > 3):
            true = GAME.view(state, 0)
            for event in events if view else ():
                kinds.add(event.type)
                before = deepcopy(view)
                frames = drawer.animate(view, event)
                assert view == before
                view = frames[-1].view if frames else view
            assert view is None or public(view) == public(true)
            view = true
    assert {"coup_fourre_played", "safety_laid", "hazard_landed", "remedied"} <= kinds
    assert "reshuffled" in kinds or seats < 4


def test_an_opponents_card_leaves_their_hand_is_shown_and_lands_before_the_pawn_moves():
    state = position("km25", "km200", cars=[car(), car(100)], turn=1)
    view = GAME.view(state, 0)
    frames = [frame.view for frame in board().animate(view, make(state, play("km200"))[0])]
    assert [frame.flight.place for frame in frames if frame.flight] == [
        "hand",
        "shown",
        "piles",
    ]
    distances = [frame.cars[1].distance for frame in frames]
    assert distances[:3] == [100] * 3
    assert max(after - before for before, after in pairwise(distances)) == 50, "it keeps to the road"
    assert distances[-1] == 300


def test_with_reduced_motion_a_card_is_shown_and_never_flies():
    state = position("km25", "km200", turn=1)
    view = GAME.view(state, 0)
    frames = [
        frame
        for event in make(state, play("km200"))
        for frame in board(reduced_motion=True).animate(view, event)
    ]
    assert [frame.view.flight.place for frame in frames if frame.view.flight] == ["shown"]


def test_a_drawn_card_flies_face_down():
    frames = board().animate(GAME.view(position("km25", "km50"), 0), Drew(1))
    assert {frame.view.flight.card for frame in frames if frame.view.flight} == {None}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_event_move_and_decision_of_a_race_is_worded(language):
    drawer = board(language)
    for state, events in race(4, seed=1, play_out=True):
        for event in events:
            line = drawer.log_line(event, NAMES)
            assert (line is None) == isinstance(event, Drew | RaceEnded)
            assert line is None or (NAMES[event.seat] in line and "None" not in line)
        if (seat := GAME.to_act(state)) is not None:
            view, moves = GAME.view(state, seat), GAME.legal_moves(state)
            assert len({drawer.move_text(move, view, NAMES) for move in moves}) == len(moves)
            assert 0 < len(drawer.prompt(view, moves)) <= 30
            assert all(tip.text for tip in drawer.tips(view, moves))
    assert drawer.ending_text(GAME.result(state).reason)


@pytest.mark.parametrize(
    ("hand", "own_car", "first_tip"),
    [
        ("green_light km25", car(started=False), "start"),
        ("km25", car(started=False), "no_start"),
        ("km25", car(), "drive"),
        ("accident", car(), "attack"),
        ("km25", car(hazards="accident"), "stopped"),
        ("driving_ace", car(), "safety"),
    ],
)
def test_the_first_tip_suits_the_decision(hand, own_car, first_tip):
    state = position(hand, "km25", cars=[own_car])
    assert board().tips(GAME.view(state, 0), GAME.legal_moves(state))[0].id == first_tip
