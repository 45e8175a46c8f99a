from functools import cache
from types import SimpleNamespace

import pytest

from tests.engine.mille_bornes.position import SIX, car, discard, play, whole_deck
from virage_engine import analysis, arena
from virage_engine.analysis import Mistake, Position, TurningPoint, analyse, costliest, judge, turning_points
from virage_engine.game import Setup
from virage_engine.mille_bornes.game import GAME as MILLE_BORNES
from virage_engine.registry import GAME_IDS, get_game
from virage_engine.rng import seed_from


@cache
def finished(game_id):
    game = get_game(game_id)
    setup = Setup(2, game.types.options(), seed_from("analysis"))
    moves, states = zip(*arena.play(game, setup, [arena.enter(game, "rookie")] * 2), strict=True)
    return game, setup, moves, game.result(states[-1])


@pytest.fixture
def _small_budget(monkeypatch):
    monkeypatch.setattr(analysis, "MOST_SIMULATIONS", 16)


def coin_game(worths):
    """One decision. Each move wins with its own chance, and no two share any luck."""
    return SimpleNamespace(
        to_act=lambda state: 0,
        legal_moves=lambda state: list(worths),
        view=lambda state, seat: None,
        imagine=lambda view, events: lambda random: [random],
        copy=list,
        apply=list.append,
        estimate=lambda state, random: [float(state[0].random() < worths[state[1]])],
    )


@pytest.mark.usefixtures("_small_budget")
@pytest.mark.parametrize("game_id", GAME_IDS)
def test_slices_give_the_same_positions_as_one_pass(game_id):
    game, setup, moves, _ = finished(game_id)
    whole = list(analyse(game, setup, moves, 0, 7))
    assert [position.index for position in whole] == list(range(7))
    assert [*analyse(game, setup, moves, 0, 3), *analyse(game, setup, moves, 3, 7)] == whole
    assert [sum(position.chances) for position in whole] == pytest.approx([1] * 7)


@pytest.mark.usefixtures("_small_budget")
@pytest.mark.parametrize("game_id", GAME_IDS)
def test_the_last_position_is_the_result(game_id):
    game, setup, moves, result = finished(game_id)
    [last] = analyse(game, setup, moves, len(moves), len(moves) + 50)
    assert last.chances == [(seat in result.winners) / len(result.winners) for seat in (0, 1)]


def test_throwing_away_the_winning_card_is_a_mistake_whatever_the_rival_holds():
    def verdict(rival):
        race = whole_deck("km25" + " repairs" * 6, rival, cars=[car(975), car(900)])
        return judge(MILLE_BORNES, race, (), 1, discard("km25"), 60)

    mistake = verdict(SIX)
    assert (mistake.seat, mistake.better) == (0, play("km25"))
    assert mistake.cost > 0.3
    assert verdict("gasoline " * 6) == mistake


def test_noise_alone_is_never_called_a_mistake():
    game = coin_game(dict.fromkeys("abcde", 0.5))
    assert [judge(game, None, (), index, "a", 100) for index in range(60)] == [None] * 60


def test_a_real_cost_is_measured_within_its_margin():
    mistake = judge(coin_game({"a": 0.3, "b": 0.7, "c": 0.3}), None, (), 1, "a", 300)
    assert mistake.better == "b"
    assert abs(mistake.cost - 0.4) < mistake.margin


def test_turning_points_are_the_swings_that_stand_out_of_the_noise():
    line = [(0.5, 0), (0.55, 0), (0.2, 0), (0.4, 0.1), (0.9, 0)]
    positions = [Position(index, [p, 1 - p], noise, None) for index, (p, noise) in enumerate(line)]
    assert turning_points(positions) == [TurningPoint(2, 1, 0.35), TurningPoint(4, 0, 0.5)]


def test_one_careless_seat_does_not_crowd_out_anothers_mistakes():
    costs = [(0, 0.3), (0, 0.5), (1, 0.1), (0, 0.2), (0, 0.4)]
    positions = [Position(0, [], 0, Mistake(0, seat, "a", "b", cost, 0.01)) for seat, cost in costs]
    assert [(each.seat, each.cost) for each in costliest(positions)] == [
        (0, 0.5),
        (0, 0.4),
        (0, 0.3),
        (1, 0.1),
    ]
