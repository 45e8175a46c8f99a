from collections import Counter

from tests.engine.scrap_racer.position import FLIP, STOP, Driver, Position, take
from virage_engine.game import Highlight
from virage_engine.scrap_racer.game import GAME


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


def test_progress_is_the_mean_of_a_seats_racers_and_is_whole_only_past_the_line():
    assert GAME.progress(Position(50, 42, 0, 42, teams=True, laps=1).race) == [0.5, 42 / 43]
