import pytest

from tests.client.scrap_racer.races import NAMES, board, steps
from tests.engine.scrap_racer.position import STEP, Driver, Position
from virage_client.i18n.texts import LANGUAGES
from virage_engine.scrap_racer import events as ev


def recap(events, language="en"):
    return [line.replace("\N{NO-BREAK SPACE}", " ") for line in board(language).recap(events, [], NAMES[:3])]


def last_move(race):
    """The events from the last die on."""
    rolled = max(index for index, event in enumerate(race.events) if isinstance(event, ev.Rolled))
    return race.events[rolled:]


def test_a_crash_and_its_card_are_one_sentence():
    events = last_move(Position(10, 1, 2).crash_into(-2))
    assert recap(events) == ["Zoé crashes on a double 1 and goes 2 back"]
    assert recap(events, "fr") == ["Zoé a un accident (double 1) et recule de 2"]


def test_a_card_that_moves_several_racers_is_told_once():
    events = last_move(Position(20, 5, 10).crash_into(1, "others"))
    assert recap(events)[1:] == ["Crash card 1–2 for Zoé: All the others go 1 forward"]


def test_an_abilitys_step_counts_with_the_dice():
    race = Position(Driver(1, "sprinter"), 20, 30).roll(3).play(STEP)
    assert recap(last_move(race)[1:]) == ["Zoé goes 4 forward"]


def test_crossing_the_line_ends_a_short_story():
    events = last_move(Position(41, 1, 2, laps=1).crash_into(5))
    assert recap(events) == ["Zoé crashes on a double 1, goes 5 forward and crosses the finish line!"]


def test_crossing_the_line_opens_a_long_story():
    events = last_move(Position(Driver(41, markers=2), 1, 2, laps=1).crash_into(5))
    assert recap(events)[0] == "Zoé crosses the finish line!"


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_recap_leaves_out_a_racer_that_crashed_duelled_or_finished(language):
    drawer = board(language)
    for step in steps():
        told = " ".join(drawer.recap(step.events, [step.after], step.names))
        for event in step.events:
            if isinstance(event, ev.Crashed | ev.Finished | ev.Duelled):
                assert NAMES[event.loser.seat if isinstance(event, ev.Duelled) else event.seat] in told
