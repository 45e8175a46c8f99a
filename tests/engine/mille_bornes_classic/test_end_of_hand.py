import pytest

from tests.engine.mille_bornes.position import discard, play
from tests.engine.mille_bornes_classic.position import car, make, position, refusal
from virage_engine.mille_bornes_classic.events import Extended, TripCompleted
from virage_engine.mille_bornes_classic.game import GAME
from virage_engine.mille_bornes_classic.moves import EXTEND, FINISH
from virage_engine.mille_bornes_common.events import Drew, Skipped


def test_a_safety_gives_another_move_only_while_the_shoe_has_a_card():
    match = position("extra_tank driving_ace", "km25", shoe="km50")
    make(match, play("extra_tank"))
    assert GAME.to_act(match) == 0
    make(match, play("driving_ace"))
    assert GAME.to_act(match) == 1


def test_cards_are_played_out_after_the_shoe_and_an_empty_hand_is_skipped():
    match = position("km25", "", "km50", shoe="", target_points=1)
    assert make(match, play("km25"))[1:] == [Skipped(1)]
    assert [score.points for score in make(match, discard("km50"))[-1].sides] == [1025, 0, 0]


def test_two_pairs_finish_at_1000_with_no_choice_at_700():
    match = position("km100", "km25", "km25", "km25", cars=[car(600)])
    make(match, play("km100"))
    assert refusal(match, EXTEND) == "no_extension_now"
    match = position("km100", "km25", "km25", "km25", cars=[car(900)])
    assert make(match, play("km100"))[1] == TripCompleted(0, 1000)


def at_700(**table):
    match = position("km100 km200 km100", "km200 km200 km25", cars=[car(600), car(600)], **table)
    make(match, play("km100"))
    return match


def test_whoever_reaches_700_must_choose_at_once():
    match = at_700()
    assert (GAME.to_act(match), GAME.legal_moves(match)) == (0, [FINISH, EXTEND])
    assert refusal(match, discard("km200")) == "must_finish_or_extend"
    assert GAME.interrupt(match) is None


def test_finishing_ends_the_hand():
    completed, scored, *_ = make(at_700(), FINISH)
    assert completed == TripCompleted(0, 700)
    assert [(side.trip, side.extension) for side in scored.sides] == [(400, 0), (0, 0)]


def test_extending_makes_the_trip_1000_for_everyone_and_passes_the_turn():
    match = at_700()
    assert make(match, EXTEND) == [Extended(0), Drew(1)]
    assert refusal(match, play("km200")) is None
    assert (GAME.view(match, None).trip, GAME.view(match, None).extended_by) == (1000, 0)


def test_an_extension_that_the_caller_completes_is_worth_200_to_it():
    moves = EXTEND, play("km25"), play("km200"), discard("km200"), play("km100")
    scored = make(at_700(target_points=1), *moves)[-1]
    assert [(side.trip, side.extension) for side in scored.sides] == [(400, 200), (0, 0)]


def test_an_extension_that_another_side_completes_is_worth_200_to_that_one():
    scored = make(at_700(target_points=1), EXTEND, play("km200"), play("km100"), play("km200"))[-1]
    assert [(side.trip, side.extension) for side in scored.sides] == [(0, 0), (400, 200)]


def test_an_extension_with_no_card_left_ends_the_hand_with_no_trip():
    match = position("km100", "", "", cars=[car(600), car(50), car(50)], shoe="", target_points=1)
    scored = make(match, play("km100"), EXTEND)[-1]
    assert [side.points for side in scored.sides] == [700, 250, 250]


@pytest.mark.parametrize(("shoe", "bonus"), [("km25", 0), ("", 300)])
def test_the_delayed_action_needs_an_empty_shoe_as_the_last_distance_is_laid(shoe, bonus):
    assert make(at_700(shoe=shoe), FINISH)[1].sides[0].delayed_action == bonus
