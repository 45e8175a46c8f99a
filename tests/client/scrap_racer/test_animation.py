from copy import deepcopy
from dataclasses import replace

from tests.client.scrap_racer.races import board, first, steps
from virage_client.boards.scrap_racer.queries import hand_of, place_of, racer_named
from virage_engine.scrap_racer import events as ev
from virage_engine.scrap_racer.view import Phase


def played_out(step):
    view = step.view
    for event in step.events:
        view = board().animate(view, event)[-1].view
    return view


def drawn(view):
    """All that the board draws of the racers and the track."""
    racers = [
        replace(racer, best_laps=0, scrap=sorted(racer.scrap), boosts=sorted(racer.boosts))
        for racer in view.racers
    ]
    return racers, view.track


def test_playing_out_the_events_ends_on_the_true_position_so_nothing_jumps():
    for step in steps():
        assert drawn(played_out(step)) == drawn(step.after), step.events


def test_the_dice_their_total_and_the_risk_are_right_as_soon_as_a_die_lands():
    for step in steps():
        if step.after.phase is Phase.ROLLING:
            view, true = played_out(step), step.after
            assert (view.dice, view.total, view.crash_chance) == (true.dice, true.total, true.crash_chance)


def test_a_racer_is_drawn_on_each_space_of_its_path_in_turn():
    step = first(lambda step: isinstance(step.events[0], ev.Moved) and len(step.events[0].path) > 5)
    move = step.events[0]
    frames = board().animate(step.view, move)
    assert [place_of(racer_named(frame.view, move.racer)) for frame in frames] == [*move.path, move.path[-1]]


def test_with_reduced_motion_a_racer_appears_at_its_destination():
    step = first(lambda step: isinstance(step.events[0], ev.Moved) and len(step.events[0].path) > 5)
    move = step.events[0]
    (frame,) = board(reduced_motion=True).animate(step.view, move)
    assert place_of(racer_named(frame.view, move.racer)) == move.path[-1]


def test_a_bonus_card_leaves_the_hand_as_it_is_shown():
    step = first(lambda step: isinstance(step.events[0], ev.BonusPlayed))
    played = step.events[0]
    view = board().animate(step.view, played)[-1].view
    before, after = (hand_of(racer_named(each, played.racer), each) for each in (step.view, view))
    assert sorted(before) == sorted([*after, played.card])


def test_animating_leaves_the_view_as_it_was():
    for step in steps()[::20]:
        before = deepcopy(step.view)
        played_out(step)
        assert step.view == before
