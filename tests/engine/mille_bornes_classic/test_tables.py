from collections import Counter

import pytest

from tests.engine.mille_bornes.position import attack, play
from tests.engine.mille_bornes_classic.kit import census
from tests.engine.mille_bornes_classic.position import make, position, refusal
from virage_engine.codec import dump
from virage_engine.game import Setup, SetupError
from virage_engine.mille_bornes_classic.game import GAME
from virage_engine.mille_bornes_classic.options import Options
from virage_engine.mille_bornes_common.cards import COPIES, HAZARDS
from virage_engine.rng import seed_from


def start(seats, seed=0, **options):
    return GAME.start(Setup(seats, Options(**options), seed_from(seed)))[0]


@pytest.mark.parametrize(
    ("seats", "sides", "deck", "trip"),
    [
        (2, [(0,), (1,)], 101, 700),
        (3, [(0,), (1,), (2,)], 101, 700),
        (4, [(0, 2), (1, 3)], 106, 1000),
        (6, [(0, 3), (1, 4), (2, 5)], 106, 700),
    ],
)
def test_the_seats_decide_the_sides_the_deck_and_the_trip(seats, sides, deck, trip):
    match = start(seats)
    view = GAME.view(match, None)
    assert [side.seats for side in view.sides] == sides
    assert (census(match).total(), view.trip, view.shoe) == (deck, trip, deck - 6 * seats - 1)
    assert all(GAME.teams(seats)[seat] == side for side, members in enumerate(sides) for seat in members)


def test_the_short_deck_lacks_one_of_each_hazard():
    assert Counter(COPIES) - census(start(3)) == Counter(HAZARDS)


def test_five_seats_is_refused_with_the_reason():
    with pytest.raises(SetupError, match=r"expected 2, 3, 4 or 6, got 5.*without a partner"):
        start(5)


def test_the_first_seat_is_random_unless_it_is_named():
    assert {GAME.to_act(start(6, seed)) for seed in range(40)} == set(range(6))
    assert {GAME.to_act(start(6, seed, first_seat=4)) for seed in range(5)} == {4}
    with pytest.raises(SetupError, match="first_seat"):
        start(4, first_seat=4)


def test_partners_drive_one_car():
    match = position("km100", "km25", "km75", "km25")
    make(match, play("km100"), play("km25"), play("km75"))
    assert [side.distance for side in GAME.view(match, None).sides] == [175, 25]


def test_partners_cannot_attack_each_other():
    match = position("km25", "km25", "km25", "accident", "km25", "km25", turn=3)
    assert [refusal(match, attack("accident", side)) for side in range(4)] == [
        "not_an_opponent",
        None,
        None,
        "not_an_opponent",
    ]


def test_a_partner_sees_no_more_than_an_opponent():
    match = position("km25", "km50", "driving_ace extra_tank", "km75")
    partner, opponent = dump(GAME.view(match, 0)), dump(GAME.view(match, 1))
    assert {name for name in partner if partner[name] != opponent[name]} == {"seat", "hand"}
    assert "driving_ace" not in str(partner)
