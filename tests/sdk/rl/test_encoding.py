import subprocess
import sys
from functools import cache
from random import Random

import numpy as np
import pytest

from tests.engine.kit import kit_of
from tests.sdk.rl.tables import TABLES
from virage_engine.game import Setup
from virage_engine.mille_bornes.moves import Attack
from virage_engine.registry import GAME_IDS, get_game
from virage_rl import get_encoding


@cache
def positions(game_id, seats):
    """Every position of random matches, under a few of the game's mixes of options."""
    game, random, found = get_game(game_id), Random(seats), []
    for seed, options in enumerate(random.sample(kit_of(game_id).option_mixes, 3)):
        state, _ = game.start(Setup(seats, options, seed))
        while moves := game.legal_moves(state):
            found.append(game.copy(state))
            game.apply(state, random.choice(moves))
        found.append(state)
    return found


def named(game_id, view):
    encoding = get_encoding(game_id)
    return dict(zip(encoding.feature_names, encoding.observe(view).tolist(), strict=True))


@pytest.mark.parametrize(("game_id", "seats"), TABLES)
def test_every_legal_move_has_exactly_one_action_which_is_named_for_it(game_id, seats):
    game, encoding, meanings = get_game(game_id), get_encoding(game_id), {}
    for state in positions(game_id, seats):
        if (seat := game.to_act(state)) is None:
            continue
        moves = list(game.legal_moves(state))
        actions = encoding.actions(game.view(state, seat), moves)
        assert list(actions.values()) == moves
        assert encoding.mask(actions).nonzero()[0].tolist() == sorted(actions)
        for action, move in actions.items():
            assert encoding.action_names[action].split(".")[0] == move.type
            assert meanings.setdefault((seat, action), move) == move
    assert len({(seat, move) for (seat, _), move in meanings.items()}) == len(meanings)


@pytest.mark.parametrize(("game_id", "seats"), TABLES)
def test_what_a_seat_cant_see_doesnt_change_its_observation(game_id, seats):
    game, encoding, random, changed = get_game(game_id), get_encoding(game_id), Random(0), 0
    for state in positions(game_id, seats)[::-15]:
        for seat in range(seats):
            other = game.copy(state)
            kit_of(game_id).reshuffle(other, seat, random)
            changed += other != state
            observation = encoding.observe(game.view(state, seat))
            assert observation in encoding.observation_space()
            assert np.array_equal(observation, encoding.observe(game.view(other, seat)))
    assert changed


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_names_are_unique_and_a_spectator_has_no_observation(game_id):
    encoding = get_encoding(game_id)
    for names in (encoding.feature_names, encoding.action_names):
        assert len(set(names)) == len(names)
    with pytest.raises(ValueError, match="spectator"):
        encoding.observe(get_game(game_id).view(positions(game_id, 2)[0], None))


def test_positions_and_actions_are_the_same_in_another_process():
    """Or saved weights would mean something else each time that they are loaded."""
    names = "[(e.feature_names, e.action_names) for e in map(get_encoding, GAME_IDS)]"
    code = f"from virage_rl import *; from virage_engine.registry import GAME_IDS; print({names})"
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert printed.strip() == str([(e.feature_names, e.action_names) for e in map(get_encoding, GAME_IDS)])


@pytest.mark.parametrize(
    ("game_id", "seats", "cars"), [("mille-bornes", 4, 4), ("mille-bornes-classic", 6, 3)]
)
def test_cars_and_targets_are_counted_from_your_own(game_id, seats, cars):
    game, encoding = get_game(game_id), get_encoding(game_id)
    for seat in range(seats):
        view = game.view(positions(game_id, seats)[-1], seat)
        features, piles = named(game_id, view), getattr(view, "players", None) or view.sides
        for car in range(cars):
            assert features[f"car{car}.distance"] == pytest.approx(piles[(seat + car) % cars].distance / 1000)
        [action] = encoding.actions(view, [Attack("accident", (seat + 2) % cars)])
        assert encoding.action_names[action] == "attack.accident.car2"


def test_an_observation_has_your_hand_and_the_attack_on_you():
    game = get_game("mille-bornes")
    state = next(state for state in positions("mille-bornes", 3) if state.pending)
    view = game.view(state, state.turn)
    lit = {name for name, value in named("mille-bornes", view).items() if value}
    assert {name for name in lit if name.startswith("hand.")} == {f"hand.{card}" for card in view.hand}
    assert {f"attack.{state.pending.card}", "car0.attacked", "to_act.0", "car2.present"} <= lit
    assert not any(name.startswith("car3") for name in lit)


def test_a_race_is_seen_from_the_racer_that_is_deciding():
    game = get_game("scrap-racer")
    for state in positions("scrap-racer", 2)[::7]:
        if game.to_act(state) is None:
            continue
        view = game.view(state, game.to_act(state))
        features, racer = named("scrap-racer", view), view.racers[view.deciding_racer]
        assert features[f"racer0.ability.{racer.racer}"] == features[f"phase.{view.phase}"] == 1
        assert [features[f"racer{index}.yours"] for index in range(5)] == [1, 0, 1, 0, 0]
        assert features["crash_chance"] == pytest.approx(view.crash_chance)
        if racer.lane == "track":
            for steps in range(22):
                space = view.track.spaces[(racer.space - 1 + steps) % 42]
                assert features[f"ahead{steps}.boost"] == space.boost
                assert space.kind == "plain" or features[f"ahead{steps}.{space.kind}"] == 1
