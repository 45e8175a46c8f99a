import pytest

from tests.engine.mille_bornes.position import attack, cards, play
from tests.engine.mille_bornes_classic.position import car, make, position, refusal
from virage_engine.mille_bornes_classic.events import Passed
from virage_engine.mille_bornes_classic.game import GAME
from virage_engine.mille_bornes_common.cards import Card
from virage_engine.mille_bornes_common.events import Drew, HazardLanded
from virage_engine.mille_bornes_common.moves import ACCEPT, COUP_FOURRE


def asked(match):
    """The seats that are asked about the pending attack, when each accepts it."""
    seats = []
    while GAME.interrupt(match):
        seats.append(GAME.to_act(match))
        make(match, ACCEPT)
    return seats


@pytest.mark.parametrize(
    ("seats", "attacker", "target", "order"),
    [
        (2, 1, 0, [0]),
        (3, 0, 2, [2]),
        (4, 0, 1, [1, 3]),
        (4, 2, 1, [3, 1]),
        (6, 4, 0, [0, 3]),
        (6, 1, 0, [3, 0]),
    ],
)
def test_both_partners_are_asked_in_playing_order_from_the_attacker(seats, attacker, target, order):
    match = position(*["accident"] * seats, turn=attacker)
    make(match, attack("accident", target))
    assert asked(match) == order
    assert (GAME.to_act(match), match.race.cars[target].hazard) == ((attacker + 1) % seats, Card.ACCIDENT)


def test_the_hazard_lands_only_once_both_have_accepted():
    match = position("accident", "km25", "km25", "km25")
    make(match, attack("accident", 1))
    assert make(match, ACCEPT) == [Passed(1)]
    assert match.race.cars[1].rolling
    assert make(match, ACCEPT) == [HazardLanded(3, Card.ACCIDENT, 0), Drew(1)]


def test_being_asked_shows_the_same_to_everyone_else_whoever_holds_the_safety():
    def seen(first, second):
        match = position("accident km25", first, "km25", second)
        return [
            (
                make(match, move),
                [GAME.view(match, seat) for seat in (None, 0, 2)],
                (interrupt := GAME.interrupt(match)) and interrupt.seconds,
            )
            for move in (attack("accident", 1), ACCEPT, ACCEPT)
        ]

    assert seen("km50", "km50") == seen("driving_ace", "km50") == seen("km50", "driving_ace")


def test_a_partner_with_no_card_left_is_asked_too():
    match = position("accident km25", "", "km25", "km25", shoe="")
    make(match, attack("accident", 1))
    assert asked(match) == [1, 3]


def test_the_second_partner_may_play_it_and_takes_the_turn():
    match = position("accident", "km25", "km25", "driving_ace km50", shoe="km75 km100 km25")
    make(match, attack("accident", 1))
    assert refusal(match, COUP_FOURRE) == "no_matching_safety"
    make(match, ACCEPT, COUP_FOURRE)
    assert (GAME.to_act(match), match.race.hands[3]) == (3, cards("km50 km75 km100"))
    assert (match.race.car.coups_fourres, match.race.discards) == ((Card.DRIVING_ACE,), [Card.ACCIDENT])
    make(match, play("km100"))
    assert GAME.to_act(match) == 0


def test_the_right_of_way_by_coup_fourre_also_lifts_a_red_light():
    match = position("speed_limit", "right_of_way", cars=[car(), car(hazards="red_light")])
    make(match, attack("speed_limit", 1), COUP_FOURRE)
    assert (match.race.car.rolling, match.race.car.battle) == (True, ())


def test_with_the_last_card_of_the_shoe_it_still_gives_a_turn():
    match = position("accident km25", "driving_ace km50", "km25", shoe="km75")
    make(match, attack("accident", 1), COUP_FOURRE)
    assert (GAME.to_act(match), match.race.hands[1], match.race.drawn) == (1, cards("km50 km75"), None)


def test_with_an_empty_shoe_it_counts_but_gives_no_turn():
    match = position("accident km25", "driving_ace km50", "km25", shoe="")
    make(match, attack("accident", 1), COUP_FOURRE)
    assert (GAME.to_act(match), match.race.cars[1].coups_fourres) == (2, (Card.DRIVING_ACE,))


def test_when_time_runs_out_it_is_played_for_whoever_holds_it():
    match = position("accident", "km25", "km25", "driving_ace", answer_seconds=90)
    make(match, attack("accident", 1))
    assert (GAME.interrupt(match).seconds, GAME.interrupt(match).default) == (90, ACCEPT)
    make(match, ACCEPT)
    assert (GAME.interrupt(match).seconds, GAME.interrupt(match).default) == (90, COUP_FOURRE)
