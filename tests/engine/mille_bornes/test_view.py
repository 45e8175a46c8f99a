import pytest

from tests.engine.mille_bornes.position import attack, car, make, play, position
from virage_engine.game import Highlight
from virage_engine.mille_bornes.game import GAME
from virage_engine.mille_bornes.moves import Accept, CoupFourre
from virage_engine.mille_bornes.view import Refused


def test_only_its_owner_sees_the_card_just_drawn():
    race = position("km25", "km50", shoe="repairs km25")
    make(race, play("km25"))
    seen = [(view.hand, view.drawn) for view in (GAME.view(race, seat) for seat in (0, 1, None))]
    assert seen == [((), None), (("km50", "repairs"), "repairs"), (None, None)]


def test_the_seat_to_act_is_told_why_each_card_cant_be_played():
    cars = [car(hazards="speed_limit"), car(started=False), car()]
    race = position("km25 km100 km100 accident repairs", "km100", "km25", cars=cars)
    assert GAME.view(race, 0).refused == (
        Refused(play("km100"), "speed_limit"),
        Refused(attack("accident", 1), "target_not_started"),
        Refused(play("repairs"), "nothing_to_remedy"),
    )
    assert GAME.view(race, 1).refused == GAME.view(race, None).refused == ()


def test_the_count_of_distance_cards_uses_only_what_the_seat_has_seen():
    race = position("km25 km50 km75", "km100", shoe="repairs " * 50, discards="km200 accident", play_out=True)
    make(race, play("km25"))
    assert [GAME.view(race, seat).shoe_distance_at_most for seat in (0, 1, None)] == [42, 43, 44]


def test_the_count_of_distance_cards_fits_in_the_shoe():
    assert GAME.view(position("km25", "km25", shoe="repairs km25"), 0).shoe_distance_at_most == 2


@pytest.mark.parametrize(
    ("hazards", "move", "top"),
    [
        ("", play("km25"), None),
        ("speed_limit", play("km25"), None),
        ("accident speed_limit", play("end_of_limit"), "accident"),
        ("accident speed_limit", play("repairs"), "repairs"),
        ("accident", play("driving_ace"), None),
    ],
)
def test_the_battle_pile_never_shows_a_hazard_that_was_lifted(hazards, move, top):
    race = position(move.card, "km25", cars=[car(hazards=hazards)])
    make(race, move)
    assert GAME.view(race, None).players[0].battle_top == top


def test_the_story_counts_what_each_player_did():
    race = position("accident flat_tire", "driving_ace km100")
    events = make(race, attack("accident", 1), CoupFourre(), play("km100"), attack("flat_tire", 1), Accept())
    assert GAME.highlights(events) == [Highlight("coup_fourre", 1), Highlight("attack", 1)]
    attacker, victim = ({name: n for name, n in counts.items() if n} for counts in GAME.figures(race, events))
    assert attacker == {"attacks_made": 2}
    assert victim == {"km": 100, "coups_fourres": 1, "safeties": 1, "attacks_taken": 1}
