import pytest

from tests.engine.mille_bornes.position import car, discard, make, play, position, refusal
from virage_engine.mille_bornes.events import Discarded, Drew


@pytest.mark.parametrize("card", ["km100", "accident", "repairs", "driving_ace"])
def test_any_card_may_be_discarded_face_up(card):
    race = position("km100 accident repairs driving_ace", "km25")
    assert make(race, discard(card)) == [Discarded(0, card), Drew(1)]
    assert race.discards == [card]


@pytest.mark.parametrize("playable", ["km25", "accident", "end_of_limit"])
def test_a_strict_table_refuses_a_discard_while_a_card_can_be_played(playable):
    race = position(f"repairs {playable}", "km25", cars=[car(hazards="speed_limit")], strict_discard=True)
    assert refusal(race, discard("repairs")) == "must_play"


def test_a_strict_table_allows_a_discard_when_nothing_can_be_played():
    cars = [car(hazards="flat_tire"), car(started=False)]
    race = position("km25 accident repairs", "km25", cars=cars, strict_discard=True)
    assert [refusal(race, discard(card)) for card in race.hands[0]] == [None] * 3


def test_a_strict_table_never_forces_a_safety():
    race = position("repairs extra_tank", "km25", strict_discard=True)
    assert refusal(race, discard("repairs")) is None
    assert refusal(race, play("extra_tank")) is None
