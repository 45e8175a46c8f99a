"""Seeds, options, picks, moves and seats, as a newcomer gives them."""

import copy
import json
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from virage_engine import arena, codec
from virage_engine.game import IllegalMoveError, MalformedMoveError, SeatError, Setup, SetupError
from virage_engine.mille_bornes.cards import Card
from virage_engine.mille_bornes.moves import Attack, Discard, Play
from virage_engine.registry import GAME_IDS, get_game
from virage_engine.rng import Rng, commitment, seed_from, side_random

MILLE_BORNES, SCRAP_RACER = get_game("mille-bornes"), get_game("scrap-racer")
KEY = bytes(range(32))


@pytest.fixture(params=GAME_IDS)
def game(request):
    return get_game(request.param)


@pytest.mark.parametrize(
    ("given", "seed"),
    [
        (42, seed_from(42)),
        (np.int64(42), seed_from(42)),
        (42.0, seed_from(42)),
        (0, seed_from(0)),
        (-1, seed_from(-1)),
        (0.5, seed_from("0.5")),
        (np.float64(0.5), seed_from("0.5")),
        ("première leçon", seed_from("première leçon")),
        (KEY, KEY.hex()),
        (KEY.hex(), KEY.hex()),
        (KEY.hex().upper() + "\n", KEY.hex()),
        ("42", "42"),
    ],
)
def test_a_seed_means_the_same_wherever_it_is_given(game, given, seed):
    assert Setup(2, seed=given).seed == seed
    assert game.start(Setup(2, seed=given)) == game.start(Setup(2, seed=seed))
    assert Rng(given).below(2**32) == Rng(seed).below(2**32)
    assert commitment(given) == commitment(seed)
    assert side_random(given, "bot").random() == side_random(seed, "bot").random()


def test_without_a_seed_each_setup_has_a_fresh_one_that_repeats_its_match(game):
    first, second = Setup(2), Setup(2)
    assert first.seed != second.seed
    assert game.start(first) == game.start(Setup(2, seed=first.seed)) == game.start(replace(first))


@pytest.mark.parametrize("seed", [True, [42], Random(42)])
def test_anything_else_is_no_seed(seed):
    with pytest.raises(SetupError, match="seed: expected a number, text or bytes, got "):
        Setup(2, seed=seed)
    with pytest.raises(TypeError, match="seed: expected a number, text or bytes, got "):
        commitment(seed)


def test_the_arena_plays_from_a_number(game):
    *_, (_, state) = arena.play(game, Setup(2, seed=42), [arena.enter(game, "standard")] * 2)
    assert game.result(state).winners


@pytest.mark.parametrize("options", [None, {}])
def test_options_default(game, options):
    assert game.start(Setup(2, options, 1)) == game.start(Setup(2, game.types.options(), 1))


def test_options_may_be_a_dict_of_names_or_of_the_games_own_values():
    options = codec.load(SCRAP_RACER.types.options, {"track": "dogleg", "sections": ["mud"], "laps": 1})
    expected = SCRAP_RACER.start(Setup(3, options, 1))
    for track, sections in [("dogleg", ["mud"]), (options.track, options.sections)]:
        given = {"track": track, "sections": sections, "laps": 1}
        assert SCRAP_RACER.start(Setup(3, given, 1)) == expected


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"lap": 1}, "options: there is no 'lap': choose from track, sections, pit_stop, laps."),
        ({"laps": 6}, "laps: expected 1 to 5, got 6."),
        ({"laps": "2"}, "laps: expected a whole number, got '2'."),
        ({"track": "moon"}, "track: 'moon' is not one of oval, dogleg, serpent."),
        (42, "options: expected .*scrap_racer.options.Options, a dict or None, got 42."),
        (MILLE_BORNES.types.options(), "options: expected .*scrap_racer.options.Options"),
        (SCRAP_RACER.types.options(track="moon"), "track: 'moon' is not one of"),
        (SCRAP_RACER.types.options(sections="mud"), "sections: expected a list"),
        (SCRAP_RACER.types.options(sections=["mudd"]), "sections: expected a list"),
        (SCRAP_RACER.types.options(laps=0), "laps: expected a whole number from 1, got 0."),
    ],
)
def test_a_bad_option_is_named(options, message):
    with pytest.raises(SetupError, match=message):
        SCRAP_RACER.start(Setup(2, options, 1))


@pytest.mark.parametrize("seats", ["2", 2.5, None])
def test_seats_are_a_whole_number(seats):
    with pytest.raises(SetupError, match=f"seats: expected a whole number, got {seats!r}"):
        Setup(seats)


def test_a_seats_pick_may_be_a_bare_name_or_none():
    state, _ = MILLE_BORNES.start(Setup(3, picks=["yoshi", None, ["mario"]]))
    assert MILLE_BORNES.picks(state) == [["yoshi"], ["luigi"], ["mario"]]
    with pytest.raises(SetupError, match="picks: expected a list with an entry for each seat"):
        Setup(2, picks="yoshi")


@pytest.mark.parametrize("move", [None, 0, "roll", {"type": "roll"}, Play, [Play(Card.KM25)]])
def test_what_is_no_move_is_refused_as_malformed_and_changes_nothing(game, move):
    state, _ = game.start(Setup(2, seed=1))
    before = game.copy(state)
    with pytest.raises(MalformedMoveError, match="is not a move of this game") as refused:
        game.apply(state, move)
    assert state == before
    assert isinstance(refused.value, IllegalMoveError)
    assert (copy.copy(refused.value).reason, str(copy.copy(refused.value))) == (
        "malformed_move",
        refused.value.detail,
    )


def test_a_move_made_with_plain_names_plays_as_the_games_own(game):
    random = Random(0)
    state, _ = game.start(Setup(3, seed=1))
    twin = game.copy(state)
    while moves := game.legal_moves(state):
        move = random.choice(moves)
        assert game.apply(twin, type(move)(**codec.dump(move))) == game.apply(state, move)
    assert twin == state


def test_an_unknown_card_or_target_is_named():
    for kind in (Play, Discard):
        with pytest.raises(MalformedMoveError, match="card: 'km30' is not one of km25, km50"):
            kind("km30")
    with pytest.raises(MalformedMoveError, match="target: expected the number of a car, got 'luigi'"):
        Attack("accident", "luigi")


def test_a_target_from_numpy_can_be_written_as_json():
    assert json.loads(json.dumps(codec.dump(Attack("accident", np.int64(1)))))["target"] == 1


@pytest.mark.parametrize("seat", [-1, 2, "0", 0.5])
def test_a_seat_that_the_table_lacks_has_no_view(game, seat):
    state, _ = game.start(Setup(2, seed=1))
    with pytest.raises(SeatError, match=f"seat: expected 0 to 1, or None for a spectator, got {seat!r}"):
        game.view(state, seat)
