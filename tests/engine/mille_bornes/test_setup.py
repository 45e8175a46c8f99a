from collections import Counter

import pytest

from virage_engine.game import Setup, SetupError
from virage_engine.mille_bornes.cards import DECK, HAZARDS, KM, REMEDIES, SAFETIES
from virage_engine.mille_bornes.events import Dealt, Drew
from virage_engine.mille_bornes.game import GAME
from virage_engine.mille_bornes.options import Options
from virage_engine.rng import seed_from


def start(seats, seed=0, picks=(), **options):
    return GAME.start(Setup(seats, Options(**options), seed_from(seed), picks))


def test_the_deck_is_the_one_in_the_box():
    assert [sum(card in kind for card in DECK) for kind in (KM, HAZARDS, REMEDIES, SAFETIES)] == [
        46,
        18,
        38,
        4,
    ]
    assert sum(KM.get(card, 0) for card in DECK) == 3500


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_everyone_gets_six_cards_and_the_first_player_draws(seats):
    race, events = start(seats, first_seat=1)
    assert [len(hand) for hand in race.hands] == [6, 7, 6, 6][:seats]
    assert len(race.shoe) == 106 - 6 * seats - 1
    assert events == [Dealt(1), Drew(1)]


def test_without_a_first_seat_any_seat_may_start():
    firsts = Counter(start(4, seed)[0].turn for seed in range(200))
    assert sorted(firsts) == [0, 1, 2, 3]
    assert min(firsts.values()) > 30


def test_the_first_seat_must_be_at_the_table():
    with pytest.raises(SetupError, match="first_seat: with 2 seats, expected 0 to 1"):
        start(2, first_seat=2)


def test_those_who_name_no_pawn_take_what_is_left():
    assert GAME.picks(start(3, picks=[[], ["mario"]])[0]) == [["luigi"], ["mario"], ["peach"]]


def test_a_seat_has_one_pawn():
    with pytest.raises(SetupError, match="one pawn"):
        start(2, picks=[["mario", "luigi"]])
