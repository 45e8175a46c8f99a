from dataclasses import replace

import pytest

from tests.client.scrap_racer.races import board, first, steps
from tests.client.scrap_racer.stage import Stage
from virage_client.boards.protocol import Scene
from virage_client.boards.scrap_racer.queries import deciding_racer
from virage_client.ui.theme import DARK, LIGHT
from virage_engine.scrap_racer import events as ev
from virage_engine.scrap_racer.moves import Roll
from virage_engine.scrap_racer.view import Phase


def scene_of(step, size=(390, 788), **changes):
    return replace(Scene(step.view, step.names, *size, step.view.seat, step.moves), **changes)


def one_of_each():
    """A step for each question, and for each kind of event."""
    by_phase = {step.view.phase: step for step in steps()}
    by_event = {type(event): step for step in steps() for event in step.events}
    return [*by_phase.values(), *by_event.values()]


@pytest.mark.parametrize(
    ("language", "palette", "size", "replay"),
    [("en", LIGHT, (390, 788), False), ("fr", DARK, (1200, 744), False), ("fr", LIGHT, (360, 410), True)],
)
async def test_every_question_and_event_is_drawn_and_told(language, palette, size, replay):
    drawn = board(language, palette=palette)
    stage = Stage(drawn, scene_of(steps()[0], size))
    for step in one_of_each():
        stage.draw(scene_of(step, size, replay=replay))
        view, told = step.view, None
        for event in step.events:
            view = drawn.animate(view, event)[-1].view
            sent = stage.draw(scene_of(step, size, view=view, moves=(), event=event, replay=replay))
            line, before = drawn.log_line(event, step.names), told
            told = line
            if line and line != before and not isinstance(event, ev.Rolled | ev.BoostUsed):
                assert line.encode() in sent


async def test_a_tap_on_roll_is_drawn_at_once_and_sends_no_picture():
    step = first(lambda s: len(s.names) == 8 and s.view.phase is Phase.ROLLING and Roll() in s.moves)
    sent = Stage(board(), scene_of(step)).draw(scene_of(step, moves=(), pending=Roll()))
    assert b"rotate" in sent
    assert b"<svg" not in sent
    assert len(sent) < 1000


async def test_a_step_along_the_track_redraws_only_the_pawns_concerned():
    step = first(
        lambda s: len(s.names) == 8 and isinstance(s.events[0], ev.Moved) and len(s.events[0].path) > 6
    )
    scenes = [
        scene_of(step, view=frame.view, moves=(), event=step.events[0])
        for frame in board().animate(step.view, step.events[0])[:-1]
    ]
    stage = Stage(board(), scenes[0])
    assert all(0 < len(stage.draw(scene)) < 600 for scene in scenes[1:])


async def test_the_tiles_open_by_themselves_at_the_pit():
    step = first(lambda step: step.view.phase is Phase.PIT)
    sent = Stage(board(), scene_of(step, moves=())).draw(scene_of(step))
    assert all(f"tile-{tile}".encode() in sent for tile in step.view.track.pit.tiles)


async def test_the_boosts_open_by_themselves_on_a_double():
    step = first(lambda step: step.view.phase is Phase.DOUBLE and deciding_racer(step.view).boosts)
    assert b"Mend it with a boost?" in Stage(board(), scene_of(step, moves=())).draw(scene_of(step))
