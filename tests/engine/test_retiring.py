"""A seat that has given up races on, but can't end the race for the others."""

from functools import partial
from itertools import count
from random import Random
from types import SimpleNamespace

import pytest

from tests.engine.kit import kit_of
from tests.engine.mille_bornes.position import car, make, play, position
from tests.engine.scrap_racer.position import Position
from virage_engine import arena
from virage_engine.analysis import analyse
from virage_engine.game import Result, Setup
from virage_engine.mille_bornes.events import RaceEnded
from virage_engine.mille_bornes.game import GAME as MILLE_BORNES
from virage_engine.outcome import outcome, seats_to_retire
from virage_engine.rng import seed_from
from virage_engine.scrap_racer.game import GAME as SCRAP_RACER
from virage_engine.scrap_racer.story import LINE


def test_a_car_that_is_forced_to_1000_km_does_not_end_the_race():
    race = position(
        "km50", "km25", "km25", cars=[car(950), car(975)], shoe="repairs km25 km25", strict_discard=True
    )
    MILLE_BORNES.retire(race, 0)
    assert MILLE_BORNES.legal_moves(race) == [play("km50")]
    make(race, play("km50"))
    assert (MILLE_BORNES.result(race), race.turn) == (None, 1)
    assert make(race, play("km25"))[-1] == RaceEnded((1,), "reached_1000")
    assert outcome(MILLE_BORNES, race, [0], range(3)) == Result([1], [3, 1, 2], "reached_1000")


def test_a_retired_car_does_not_win_when_the_shoe_runs_out():
    race = position("km50", "km25", "km25", cars=[car(900), car(100), car(200)], shoe="")
    MILLE_BORNES.retire(race, 0)
    assert make(race, play("km50"))[-1] == RaceEnded((2,), "shoe_exhausted")


def test_a_racer_over_the_line_starts_no_last_round_and_takes_no_more_turns():
    race = Position(125, 100, 90)
    SCRAP_RACER.retire(race.race, 0)
    race.drive(3).drive(1).drive(1)
    assert (race.view.last_round, race.view.active_racer, race.view.round) == (False, 1, 2)


def test_a_racer_that_a_card_pushes_over_the_line_starts_no_last_round():
    race = Position(100, 126, 90)
    SCRAP_RACER.retire(race.race, 1)
    race.crash_into(1, "others")
    assert (race.view.racers[1].lane, race.view.last_round, race.view.active_racer) == ("finished", False, 2)


@pytest.mark.parametrize(("resigns", "last_round"), [(0, False), (1, True)])
def test_the_last_round_is_called_off_if_the_only_racer_home_resigns(resigns, last_round):
    race = Position(125, 100, 90).drive(3)
    SCRAP_RACER.retire(race.race, resigns)
    assert race.view.last_round == last_round


def test_a_side_retires_once_it_has_given_up_and_only_if_the_match_goes_on():
    three_pairs = SimpleNamespace(
        teams=lambda _: [0, 1, 2] * 2, standings=lambda _: [1] * 6, result=lambda _: None, retire=None
    )
    retiring = partial(seats_to_retire, three_pairs, None)
    assert retiring([0], range(6)) == []
    assert retiring([0, 3], range(6)) == retiring([0], {0, 1}) == [0, 3]
    assert retiring([0, 3, 1, 4], range(6)) == []


@pytest.mark.parametrize(
    ("game", "line", "options"),
    [
        (game, line, options)
        for game, line in ((MILLE_BORNES, 1), (SCRAP_RACER, LINE))
        for options in kit_of(game.id).option_mixes
    ],
)
def test_under_every_option_the_race_ends_and_only_with_a_winner_who_earned_it(game, line, options):
    """The retired seat has the standard bot and the others play at random, so it is often home first."""
    for seed in range(2):
        random, seats = Random(f"{options} {seed}"), 3 + seed
        state, events = game.start(Setup(seats, options, seed_from(random.random())))
        game.retire(state, 0)
        looked_ahead = False
        while (seat := game.to_act(state)) is not None:
            view, moves = game.view(state, seat), game.legal_moves(state)
            move = game.levels["standard"].bot.choose(view, moves, (), random)
            if seat and game.progress(state)[0] >= line and not looked_ahead:
                looked_ahead = True
                assert game.levels["rookie"].bot.choose(view, moves, (), random) in moves
                assert game.levels["expert"].scaled(0.02).choose(view, moves, events, random) in moves
                chances = game.estimate(game.copy(state), random)
                assert (chances[0], sum(chances)) == (0, pytest.approx(1))
            events += game.apply(state, random.choice(moves) if seat else move)
        result = game.result(state)
        assert result.places[0] == seats
        assert result.reason == "shoe_exhausted" or game.progress(state)[result.winners[0]] >= line


def test_an_analysis_follows_a_race_past_a_retired_car_at_1000_km():
    for seed in count():
        setup = Setup(3, MILLE_BORNES.types.options(), seed_from(seed))
        moves = [
            move for move, _ in arena.play(MILLE_BORNES, setup, [arena.enter(MILLE_BORNES, "standard")] * 3)
        ]
        state, _ = MILLE_BORNES.start(setup)
        make(state, *moves)
        if state.cars[0].distance == 1000 and state.distance_in_shoe > 10:
            break
    (won,) = analyse(MILLE_BORNES, setup, moves, len(moves))
    (going_on,) = analyse(MILLE_BORNES, setup, moves, len(moves), retired={5: [0]})
    assert (won.chances[0], going_on.chances[0]) == (1, 0)
