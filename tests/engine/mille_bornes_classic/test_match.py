import pytest

from tests.engine.mille_bornes.position import attack, discard, play
from tests.engine.mille_bornes_classic.kit import census
from tests.engine.mille_bornes_classic.position import car, make, position
from virage_engine.game import Result, Setup
from virage_engine.mille_bornes_classic.events import Dealt
from virage_engine.mille_bornes_classic.game import GAME
from virage_engine.mille_bornes_classic.match import MOST_HANDS
from virage_engine.mille_bornes_classic.moves import EXTEND
from virage_engine.mille_bornes_classic.options import Options
from virage_engine.mille_bornes_common.cards import COPIES
from virage_engine.mille_bornes_common.events import Drew
from virage_engine.mille_bornes_common.moves import ACCEPT, COUP_FOURRE, Discard
from virage_engine.outcome import outcome, seats_to_retire
from virage_engine.rng import seed_from


def about_to_score(seats=4, **table):
    """Seat 0 discards the hand's last card, and each side scores its distance."""
    return position(
        "km25", *[""] * (seats - 1), cars=[car(300), car(100), car(200)][: seats // 2], shoe="", **table
    )


def test_the_next_hand_starts_from_a_whole_deck_an_empty_table_and_the_next_seat():
    match = about_to_score()
    _, scored, dealt, drew = make(match, discard("km25"))
    view = GAME.view(match, None)
    assert (scored.hand_number, dealt, drew) == (1, Dealt(1, 2), Drew(1))
    assert (view.hand_number, view.discards, view.hand_sizes, view.shoe) == (2, (), (6, 7, 6, 6), 81)
    assert census(match) == COPIES
    assert [(side.distance, side.rolling, side.total) for side in view.sides] == [
        (0, False, 300),
        (0, False, 100),
    ]
    assert view.last_score == scored.sides


def test_an_extension_lasts_for_its_hand_only():
    match = position("km100", "", cars=[car(600)], shoe="")
    make(match, play("km100"), EXTEND)
    assert (match.hand_number, match.race.trip, match.race.extended_by) == (2, 700, None)


@pytest.mark.parametrize(("total", "over"), [(4675, False), (4700, True)])
def test_the_match_ends_after_the_hand_in_which_a_side_reaches_the_target(total, over):
    match = about_to_score(totals=[total, 0])
    make(match, discard("km25"))
    assert GAME.result(match) == (
        Result([0, 2], [1, 3, 1, 3], "target_reached", [5000, 100] * 2) if over else None
    )


def test_the_highest_total_wins_when_several_pass_the_target_and_equal_ones_share():
    match = about_to_score(6, totals=[4900, 5200, 5100], target_points=5201)
    make(match, discard("km25"))
    assert (GAME.result(match).winners, GAME.result(match).places) == ([1, 2, 4, 5], [5, 1, 1] * 2)


def test_the_running_score_counts_the_table_once():
    match = about_to_score(totals=[4700, 50])
    assert (GAME.scores(match), GAME.running_scores(match)) == ([4700, 50] * 2, [5000, 150] * 2)
    make(match, discard("km25"))
    assert GAME.scores(match) == GAME.running_scores(match) == [5000, 150] * 2


def test_players_who_only_discard_still_end_their_match_and_each_hand_is_dealt_anew():
    match, _ = GAME.start(Setup(6, Options(first_seat=0), seed_from(0)))
    deals = {}
    while (seat := GAME.to_act(match)) is not None:
        deals.setdefault(GAME.round_number(match), (seat, *match.race.shoe))
        GAME.apply(match, Discard(match.race.hands[seat][0]))
    assert (GAME.result(match).reason, len(set(deals.values()))) == ("hand_limit", MOST_HANDS)
    assert [deal[0] for deal in deals.values()] == [number % 6 for number in range(MOST_HANDS)]


def test_one_partners_resignation_leaves_the_side_in_the_match():
    match, people = about_to_score(totals=[4700, 0]), range(4)
    assert (outcome(GAME, match, [0], people), seats_to_retire(GAME, match, [0], people)) == (None, [])
    make(match, discard("km25"))
    assert outcome(GAME, match, [0], people).winners == [2]


def test_a_side_that_has_given_up_cannot_end_the_match_on_points():
    match = about_to_score(6, totals=[4900, 0, 0])
    for seat in seats_to_retire(GAME, match, [0, 3], range(6)):
        GAME.retire(match, seat)
    make(match, discard("km25"))
    assert (GAME.result(match), GAME.standings(match)) == (None, [5, 3, 1] * 2)


def test_the_figures_give_a_side_its_points_and_a_seat_its_own_cards():
    match = position(
        "accident", "km25", "km25", "driving_ace km100", cars=[car(50), car(900)], target_points=1
    )
    events = make(match, attack("accident", 1), ACCEPT, COUP_FOURRE, play("km100"))
    attacker, partner, _, hero = GAME.figures(match, events)
    assert (attacker["attacks_made"], attacker["points"], attacker["trips"]) == (1, 50, 0)
    side = {"hands": 1, "points": 2100, "km": 1000, "trips": 1, "attacks_made": 0}
    assert (partner, hero) == (
        side | {"coups_fourres": 0, "safeties": 0},
        side | {"coups_fourres": 1, "safeties": 1},
    )
