from tests.engine.mille_bornes.position import attack, discard, make, play, position
from virage_engine.game import Result
from virage_engine.mille_bornes.events import Discarded, Drew, Skipped
from virage_engine.mille_bornes.game import GAME
from virage_engine.mille_bornes.moves import Accept, CoupFourre


def test_players_draw_while_the_shoe_has_any_card_and_then_play_without():
    race = position("km25 km50", "km25", shoe="repairs", play_out=True)
    assert make(race, discard("km25")) == [Discarded(0, "km25"), Drew(1)]
    assert make(race, discard("repairs")) == [Discarded(1, "repairs")]
    assert (race.turn, race.drawn) == (0, None)


def test_an_empty_hand_loses_its_move():
    race = position("km25 km50", "", "", shoe="", play_out=True)
    assert make(race, play("km25"))[1:] == [Skipped(1), Skipped(2)]
    assert race.turn == 0


def test_an_empty_hand_loses_the_extra_move_of_a_safety():
    race = position("extra_tank", "km25", shoe="", play_out=True)
    assert make(race, play("extra_tank"))[1:] == [Skipped(0)]
    assert race.turn == 1


def test_an_empty_hand_loses_the_turn_of_a_coup_fourre():
    race = position("accident km25", "km25", "driving_ace", shoe="", play_out=True)
    assert make(race, attack("accident", 2), CoupFourre())[2:] == [Skipped(2)]
    assert race.turn == 0


def test_an_empty_hand_is_still_asked_to_answer_an_attack():
    race = position("accident", "", shoe="", play_out=True)
    make(race, attack("accident", 1))
    assert GAME.legal_moves(race) == [Accept()]


def test_the_race_ends_when_every_hand_is_empty():
    race = position("km25", "km50", shoe="", play_out=True)
    make(race, play("km25"), play("km50"))
    assert GAME.result(race) == Result([1], [2, 1], "shoe_exhausted")
