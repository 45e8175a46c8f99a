import pytest

from tests.engine.scrap_racer.position import CRASH, SOFTEN, STEP, Driver, Position, bonus
from virage_engine.scrap_racer.events import BoostTaken, CardDrawn, Duelled


@pytest.mark.parametrize(
    ("name", "dice", "ends"),
    [
        ("sprinter", [6], [6, 7]),
        ("sprinter", [3, 4], [7]),
        ("drifter", [3, 6], [9, 11]),
        ("drifter", [6], [6]),
        ("daredevil", [1, 2, 3], [6, 7]),
        ("daredevil", [2, 4], [6]),
    ],
)
def test_an_ability_step_is_offered_on_its_own_terms_and_may_be_declined(name, dice, ends):
    assert [stop.end.space for stop in Position(Driver(0, name)).roll(*dice).view.stops] == ends


def test_steps_are_judged_where_the_dice_ended_and_add_up():
    race = Position(Driver(0, "sprinter", also="drifter daredevil")).drive(1, 2, 3, stop=STEP)
    assert race.movements == [(0, "dice", 6), (0, "ability", 8)]


def test_a_racer_lands_only_after_its_ability_step():
    race = Position(Driver(6, "sprinter"), 10, boosts=[10]).drive(4, stop=STEP)
    assert (race.at[:2], race[0].boosts, race.seen(Duelled)) == ([11, 10], (), [])


def test_a_card_earns_no_ability_step():
    assert Position(Driver(0, "sprinter")).crash_into(4).at[0] == 4


def test_the_collector_takes_its_own_then_the_next_then_the_last_while_there_is_room():
    race = Position(Driver(5, "collector", boosts="nudge"), boosts=[8, 9, 10]).drive(4)
    assert [event.space for event in race.seen(BoostTaken)] == [9, 10]
    assert race.view.track.spaces[7].boost


def test_the_collector_reaches_across_the_line():
    assert Position(Driver(38, "collector"), boosts=[1]).drive(4)[0].boosts == ("flip",)


def test_the_collector_in_the_detour_reaches_along_it_and_not_across_to_the_track():
    race = Position(Driver("pit 3", "collector"), boosts=[23, 24, 25]).drive(2)
    assert [event.space for event in race.seen(BoostTaken)] == [25]


def test_the_opportunist_softens_a_double_3_to_the_1_2_deck_or_takes_its_marker():
    softened, plain = (
        Position(Driver(30, "opportunist"), 20, 10).roll(3, 3).play(move) for move in (SOFTEN, CRASH)
    )
    assert (softened.seen(CardDrawn)[0].deck, softened[0].markers) == ("crash_1_2", 0)
    assert (plain.seen(CardDrawn)[0].deck, plain[0].markers) == ("crash_3_4", 1)


def test_a_double_2_has_no_milder_deck_and_others_cant_soften():
    assert Position(Driver(0, "opportunist", boosts="flip")).roll(2, 2).refusal(SOFTEN) == "cannot_soften"
    assert Position(Driver(boosts="flip")).roll(6, 6).refusal(SOFTEN) == "cannot_soften"


def test_the_brawler_adds_2_to_each_duel_roll():
    race = Position(1, Driver(4, "brawler")).drive(3, then=[5, 3, 5, 4])
    assert race.at[:2] == [4, 5]


def test_the_tinkerer_needs_two_markers():
    race = Position(Driver(0, "tinkerer", markers=1)).crash_into(2)
    assert (race[0].markers, len(race[0].hand)) == (0, 1)


def test_a_card_that_would_send_the_armoured_back_moves_it_1_forward():
    assert Position(Driver(10, "armoured")).crash_into(-4).movements == [(0, "armour", 11)]
    assert Position(Driver(hand="harpoon"), Driver(10, "armoured")).play(bonus("harpoon")).at[1] == 11


def test_armour_is_no_help_in_the_mud():
    assert Position(Driver(6, "armoured"), mud=4).drive(4, then=[5]).at[0] == 5
