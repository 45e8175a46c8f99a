from tests.client.mille_bornes_classic.tables import Table, board, match
from tests.engine.mille_bornes.position import attack, discard, play
from tests.engine.mille_bornes_classic.position import car, make, position
from virage_engine.mille_bornes_classic.game import GAME
from virage_engine.mille_bornes_common.moves import ACCEPT


def after_second_hand(**options):
    state = position(
        "km100",
        "km25",
        "km25",
        "km25",
        cars=[car(900, coups="extra_tank"), car(350)],
        totals=[850, 925],
        **options,
    )
    make(state, play("km100"))
    return state


def play_a_round(state):
    for _ in state.race.hands:
        make(state, discard(state.race.hands[state.race.turn][0]))
    return state


def lines(table):
    return [
        label.replace(", Zoé and Léa", "").replace(", Max and Ugo", "")
        for label in table.labels
        if ", Zoé and Léa " in label
    ]


def test_it_opens_after_a_hand_with_the_rows_that_scored_until_it_is_closed():
    table = Table(after_second_hand())
    assert "End of hand 2" in table.words
    assert lines(table) == [
        "Distance 1000 350",
        "Safeties 100 0",
        "Coups fourrés 300 0",
        "Trip completed 400 0",
        "No 200 300 0",
        "Hand 2 2100 350",
        "Hand 1 850 925",
        "Total 2950 1275",
    ]
    assert lines(table.tap("Next hand")) == []


def test_later_in_the_hand_it_opens_on_a_tap_and_counts_what_is_on_the_table():
    state = play_a_round(after_second_hand())
    state.race.cars[1] = car(125, safeties="driving_ace")
    table = Table(state)
    assert lines(table) == []
    assert lines(table.tap("score"))[-2:] == ["Total 2950 1275", "Hand 3 so far 0 225"]
    assert "Hand 3 is a 1000 km trip. The match is to 5000 points." in table.words


def test_in_the_first_hand_it_opens_only_on_a_tap():
    table = Table(next(match(4, seed=0))[0], seat=None)
    assert (lines(table), lines(table.tap("score"))) == ([], ["Total 0 0"])


def test_at_the_end_the_last_hand_counts_once():
    table = Table(after_second_hand(target_points=2000)).tap("score")
    assert (lines(table)[-1], "Next hand" in table.labels) == ("Total 2950 1275", False)


def test_a_replay_shows_it_on_the_move_that_ended_the_hand_only():
    state = after_second_hand()
    assert "End of hand 2" in Table(state, replay=True).words
    make(state, discard(state.race.hands[state.race.turn][0]))
    assert lines(Table(state, replay=True)) == []


def test_each_player_who_is_passed_the_phone_in_the_first_round_reads_it_once():
    state = after_second_hand()
    table = Table(state, 1).tap("Next hand")
    assert [bool(lines(table.show(state, seat))) for seat in (1, None, 2)] == [False, False, True]
    table.tap("Next hand")
    assert [bool(lines(table.show(state, seat))) for seat in (1, 2, 3)] == [False, False, True]
    assert lines(table.show(play_a_round(state), 3)) == []


def test_it_makes_way_for_an_attack_to_answer_and_comes_back():
    state = after_second_hand()
    table = Table(state, 2)
    state.race.hands[1][0] = attack("speed_limit", 0).card
    make(state, attack("speed_limit", 0))
    assert (lines(table.show(state, 2)), "Pass" in table.labels) == ([], True)
    make(state, ACCEPT)
    assert "End of hand 2" in table.show(state, 2).words


def test_it_offers_the_next_hand_only_once_there_is_one():
    state = position("km100", "km25", "km25", "km25", cars=[car(900)], target_points=1)
    before, scored = GAME.view(state, 0), make(state, play("km100"))[-1]
    during_the_animation = board().animate(before, scored)[-1].view
    table = Table(state, view=during_the_animation).tap("score")
    assert ("Total 2200 0" in lines(table), "Next hand" in table.labels) == (True, False)
