from collections import Counter

import pytest

from tests.engine.scrap_racer.position import FLIP, STOP, Driver, Position, take
from virage_engine.game import Highlight
from virage_engine.scrap_racer.game import GAME
from virage_engine.scrap_racer.story import LINE


def eventful():
    race = Position(Driver(1, boosts="flip"), 4, Driver("pit 2", "drifter"))
    return race.roll(4).play(FLIP, STOP, dice=[1, 6]).crash_into(2).drive(1).play(take("brawler"))


def test_the_chart_marks_a_duel_for_its_winner_a_crash_and_a_pit_visit():
    assert GAME.highlights(eventful().events) == [
        Highlight("duel", 1),
        Highlight("crash", 1),
        Highlight("pit", 2),
    ]


def test_figures_count_what_each_seat_did():
    race = eventful()
    assert [+Counter(counts) for counts in GAME.figures(race.race, race.events)] == [
        {"turns": 1, "rolls": 1, "boosts_used": 1, "duels": 1},
        {"turns": 1, "rolls": 2, "crashes": 1, "duels": 1, "duels_won": 1},
        {"turns": 1, "rolls": 1, "pit_visits": 1},
    ]


def test_short_of_the_line_progress_is_the_mean_of_a_seats_racers():
    progress = GAME.progress(Position(30, 42, 10, 42, teams=True, laps=1).race)
    assert progress == pytest.approx([LINE * 20 / 43, LINE * 42 / 43])


@pytest.mark.parametrize(
    ("distances", "teams"),
    [
        pytest.param((43, 44, 42), False, id="furthest past the line"),
        pytest.param((42, 43, 41, 0), True, id="the only seat home"),
        pytest.param((60, 43, 20, 21), True, id="the better second racer"),
        pytest.param((60, 46, 44, 45), True, id="the better second racer, with all four home"),
    ],
)
def test_the_winner_has_the_most_progress(distances, teams):
    race = Position(*distances, teams=teams, laps=1).race
    loser, winner, *_ = GAME.progress(race)
    assert GAME.standings(race)[:2] == [2, 1]
    assert 0 < loser < winner <= 1


def test_progress_never_passes_one():
    assert GAME.progress(Position(80, 0, 0, laps=1).race)[0] == 1
