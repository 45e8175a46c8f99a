"""The table's playback over a connection that the test drives. Views are numbers, and so are events."""

import asyncio
import time
from dataclasses import replace
from types import SimpleNamespace

import pytest

from virage_client.api import ApiError, Event, Match, Reaction, Seat, Status
from virage_client.api.events import Nudged, Reacted, SeatEvent
from virage_client.boards.protocol import AnimationStep, Cue
from virage_client.connection import Link, Update
from virage_client.features.table import playback as playback_module
from virage_client.features.table.playback import LONGEST_BACKLOG, Playback, time_share
from virage_engine.game import Result
from virage_engine.registry import UnknownGameError

FOREVER = 3600
NOON = "2030-01-01T12:00:00Z"
START = Match(
    id="m",
    game="counting",
    rules_version=1,
    status=Status.PLAYING,
    version=1,
    options=None,
    seats=[Seat(0, "Zoé", "z"), Seat(1, "Léo", "l")],
    you=0,
    to_act=0,
    legal_moves=["roll", "stop"],
    view=0,
    events=[],
    result=None,
    host=0,
    invite_code=None,
    visibility="unlisted",
    turn_seconds=None,
    bot_delay_ms=0,
    deadline=None,
    server_time=NOON,
    created_at=NOON,
    seed_commitment=None,
    seed=None,
)


async def settle():
    for _ in range(100):
        await asyncio.sleep(0)


class Rig:
    """Both the connection under a playback and the screen above it."""

    def __init__(self):
        self.match, self.updates = START, asyncio.Queue()
        self.beat_seconds = 0
        self.earlier, self.sent, self.drawn, self.cues, self.reactions, self.refusals = [], [], [], [], [], []
        self.answer = asyncio.Future()
        self.playback = Playback(
            self,
            lambda game, view, event: [AnimationStep(view + event, self.beat_seconds)],
            on_change=lambda: self.drawn.append(self.playback.view),
            on_cue=self.cues.append,
            on_reaction=lambda match, reacted: self.reactions.append(reacted.reaction),
            on_refusal=self.refusals.append,
        )

    async def watch(self):
        while isinstance(update := await self.updates.get(), Update):
            yield update
        raise update

    async def log(self):
        return self.earlier

    async def move(self, move):
        self.sent.append(move)
        await self.answer

    async def hint(self):
        await self.answer
        return "stop"

    async def push(self, *events, link=Link.UP, hand_over=None, **changes):
        version = self.match.version + 1
        view = self.match.view + sum(event for event in events if isinstance(event, int))
        events = [Event(version, event) for event in events]
        self.match = replace(self.match, **{"version": version, "view": view, "events": events, **changes})
        self.updates.put_nowait(Update(self.match, link, hand_over))
        await settle()


@pytest.fixture
async def rig():
    rig = Rig()
    rig.earlier = [Event(1, 7), Event(99, 8)]
    running = asyncio.create_task(rig.playback.run())
    await rig.push()
    yield rig
    running.cancel()
    await settle()


@pytest.fixture
def slow_fingers(monkeypatch):
    monkeypatch.setattr(playback_module, "DOUBLE_TAP_SECONDS", 0)


async def test_events_are_drawn_in_order_and_then_the_true_view(rig):
    rig.drawn.clear()
    await rig.push(1, 10, 100, view=-1)
    assert rig.drawn == [1, 11, 111, -1]


async def test_the_log_opens_with_what_happened_before_the_table_was_opened(rig):
    await rig.push(1)
    assert [event.body for event in rig.playback.log] == [7, 1]


async def test_no_move_is_offered_on_a_board_that_is_still_catching_up(rig):
    rig.beat_seconds = FOREVER
    await rig.push(1)
    rig.playback.move("roll")
    assert (rig.playback.moves, rig.playback.pending) == ((), None)


async def test_skipping_jumps_to_the_present_and_loses_no_line_of_the_log(rig):
    rig.beat_seconds = FOREVER
    await rig.push(1, 10)
    await rig.push(100)
    assert (rig.playback.view, rig.playback.skippable) == (1, True)
    rig.playback.skip()
    await settle()
    assert (rig.playback.view, rig.playback.moves) == (111, ["roll", "stop"])
    assert [event.body for event in rig.playback.log] == [7, 1, 10, 100]


async def test_events_after_a_skip_are_animated_again(rig):
    rig.beat_seconds = FOREVER
    await rig.push(1)
    rig.playback.skip()
    await settle()
    await rig.push(10)
    assert rig.playback.event == 10


@pytest.mark.parametrize(("patience", "skippable"), [(FOREVER, False), (0, True)])
async def test_the_players_own_move_can_be_skipped_once_it_has_gone_on(rig, monkeypatch, patience, skippable):
    monkeypatch.setattr(playback_module, "OWN_MOVE_SECONDS", patience)
    rig.beat_seconds = FOREVER
    rig.playback.move("stop")
    await rig.push(1, 10)
    assert (rig.playback.animating, rig.playback.skippable) == (True, skippable)


async def test_the_actor_is_whoever_made_the_move_that_is_being_played_out(rig):
    mine, theirs, setback = (SimpleNamespace(seat=seat) for seat in (0, 1, 0))
    seen = []
    rig.playback._animate = lambda game, view, event: [AnimationStep(view, 0)]
    rig.playback._changed = lambda: seen.append((rig.playback.actor, rig.playback.my_turn))
    events = [Event(3, mine), Event(4, theirs), Event(4, setback)]
    rig.updates.put_nowait(Update(replace(rig.match, version=4, events=events)))
    await settle()
    assert seen == [(0, True), (1, False), (1, False), (0, True)]


async def test_a_long_absence_is_not_played_out(rig):
    rig.beat_seconds = FOREVER
    await rig.push(*[1] * (LONGEST_BACKLOG + 1))
    assert (rig.playback.view, rig.playback.animating) == (LONGEST_BACKLOG + 1, False)


async def test_animation_never_eats_the_last_seconds_of_the_players_clock(rig):
    rig.beat_seconds = FOREVER
    await rig.push(1, deadline="2030-01-01T12:00:04Z")
    assert rig.playback.moves == ["roll", "stop"]


async def test_a_short_clock_cuts_short_an_animation_that_is_under_way(rig):
    rig.beat_seconds = FOREVER
    await rig.push(1, legal_moves=[], to_act=1)
    await rig.push(10, legal_moves=["accept"], to_act=0, deadline="2030-01-01T12:00:05Z")
    assert rig.playback.view == 11


async def test_the_clock_follows_the_servers_time_and_not_the_devices(rig):
    before = time.time()
    await rig.push(deadline="2030-01-01T12:01:00Z")
    assert before + 60 <= rig.playback.deadline <= time.time() + 60


def test_events_go_faster_as_they_pile_up_but_stay_visible():
    shares = [time_share(backlog, None) for backlog in (0, 10, 50)]
    assert 1 == shares[0] > shares[1] > shares[2] > 0


async def test_a_tap_shows_before_the_server_answers(rig):
    rig.drawn.clear()
    rig.playback.move("roll")
    assert (rig.playback.pending, len(rig.drawn), rig.sent) == ("roll", 1, [])


async def test_a_second_tap_while_the_first_is_on_its_way_sends_nothing(rig, slow_fingers):
    rig.playback.move("roll")
    rig.playback.move("roll")
    rig.answer.set_result(None)
    await settle()
    assert rig.sent == ["roll"]


async def test_a_double_tap_makes_one_move_even_when_the_answer_comes_between(rig, monkeypatch):
    monkeypatch.setattr(playback_module, "DOUBLE_TAP_SECONDS", FOREVER)
    rig.answer.set_result(None)
    rig.playback.move("roll")
    await settle()
    await rig.push(1)
    rig.playback.move("roll")
    await settle()
    assert rig.sent == ["roll"]


async def test_a_move_whose_effect_outran_its_answer_holds_up_the_next_and_does_not_lose_it(
    rig, slow_fingers
):
    rig.playback.move("roll")
    await settle()
    await rig.push(1)
    rig.playback.move("stop")
    await settle()
    assert rig.sent == ["roll"]
    rig.answer.set_result(None)
    await settle()
    assert rig.sent == ["roll", "stop"]


async def test_a_refused_move_is_explained_and_the_turn_given_back(rig):
    rig.playback.move("roll")
    rig.answer.set_exception(ApiError(409, "stale_version", ""))
    await settle()
    assert [error.code for error in rig.refusals] == ["stale_version"]
    assert rig.playback.moves == ["roll", "stop"]


async def test_a_pending_move_outlasts_a_reaction_and_a_lost_link(rig):
    rig.playback.move("roll")
    await rig.push(Reacted(1, Reaction.HURRY))
    await rig.push(link=Link.LOST)
    assert (rig.playback.pending, rig.playback.link) == ("roll", Link.LOST)


async def test_a_reaction_does_not_queue_behind_an_animation(rig):
    rig.beat_seconds = FOREVER
    await rig.push(1)
    await rig.push(Reacted(1, Reaction.OOPS))
    assert rig.reactions == [Reaction.OOPS]


async def test_a_hint_for_a_position_that_has_gone_is_dropped(rig):
    asking = asyncio.create_task(rig.playback.hint())
    await settle()
    await rig.push(1)
    rig.answer.set_result(None)
    assert (await asking, rig.playback.suggested) == (None, None)


async def test_a_nudge_is_signalled_to_the_nudged_player_alone(rig):
    await rig.push(Nudged(1, by=0))
    assert rig.cues == []
    await rig.push(Nudged(0, by=1))
    assert rig.cues == [Cue.TURN]


async def test_the_turn_is_signalled_once_and_so_is_the_end(rig):
    await rig.push(1, to_act=1, legal_moves=[])
    await rig.push(1, to_act=0, legal_moves=["roll"])
    await rig.push(1)
    await rig.push(1, to_act=None, legal_moves=[], status=Status.FINISHED, result=Result.of([2, 1], "finish"))
    await rig.push(rematch_id="next")
    assert rig.cues == [Cue.TURN, Cue.LOSE]


@pytest.mark.parametrize(
    ("error", "code"), [(ApiError(404, "not_found", ""), "not_found"), (UnknownGameError(), "unknown_game")]
)
async def test_a_match_that_cannot_be_read_says_why(rig, error, code):
    rig.updates.put_nowait(error)
    await settle()
    assert rig.playback.error.code == code


async def test_the_device_is_its_holders_until_the_next_person_has_taken_it(rig):
    await rig.push(1, you=None, to_act=1, legal_moves=[], hand_over=1)
    assert rig.playback.seat == 0
    await rig.push(you=1)
    assert rig.playback.seat == 1


async def test_a_move_made_for_me_after_a_time_out_is_not_shown_as_my_turn(rig):
    rig.beat_seconds = FOREVER
    await rig.push(SeatEvent(0, "timed_out"), 1)
    assert (rig.playback.actor, rig.playback.stood_in, rig.playback.my_turn) == (0, True, False)
    rig.playback.skip()
    await settle()
    rig.playback.move("roll")
    await rig.push(1)
    assert (rig.playback.animating, rig.playback.stood_in, rig.playback.my_turn) == (True, False, True)


async def test_a_move_is_not_sent_once_another_tab_has_answered_that_decision(rig):
    rig.playback.move("roll")
    rig.playback._receive(Update(replace(rig.match, version=9, view=1, events=[Event(9, 1)])))
    await settle()
    assert (rig.sent, rig.playback.moves) == ([], ["roll", "stop"])


async def test_a_tap_aimed_at_a_move_that_was_made_unasked_makes_no_second_one(
    rig, slow_fingers, monkeypatch
):
    monkeypatch.setattr(playback_module, "TAP_GUARD_SECONDS", FOREVER)
    rig.answer.set_result(None)
    rig.playback.move_unasked("roll")
    await settle()
    await rig.push(1)
    rig.playback.move("roll")
    await settle()
    assert (rig.sent, rig.cues) == (["roll"], [])


@pytest.mark.parametrize(
    ("events", "changes", "made"),
    [
        ([SeatEvent(1, "timed_out")], {}, True),
        ([SeatEvent(0, "timed_out")], {}, False),
        ([Nudged(0, by=1)], {}, False),
        ([SeatEvent(0, "timed_out"), SeatEvent(0, "came_back")], {}, True),
        ([], {"seats": [Seat(0, "Zoé", "z", away=True), Seat(1, "Léo", "l")]}, False),
        ([], {"link": Link.LOST}, False),
        ([], {"you": None, "legal_moves": [], "hand_over": 0}, False),
    ],
)
async def test_no_move_is_made_unasked_for_a_player_who_may_be_absent(rig, events, changes, made):
    await rig.push(*events, **changes)
    rig.playback.move_unasked("roll")
    assert (rig.playback.pending == "roll") == made


async def test_moves_are_made_unasked_in_a_match_that_was_waited_for_only_once_the_player_has_moved():
    rig = Rig()
    running = asyncio.create_task(rig.playback.run())
    rig.answer.set_result(None)
    await rig.push(status=Status.WAITING)
    await rig.push(status=Status.PLAYING)
    for make in (rig.playback.move_unasked, rig.playback.move, rig.playback.move_unasked):
        make("roll")
        await settle()
        await rig.push(1)
    running.cancel()
    assert rig.sent == ["roll", "roll"]


async def test_a_refused_unasked_move_is_not_reported_or_tried_again(rig):
    rig.answer.set_exception(ApiError(409, "stale_version", ""))
    for _ in range(2):
        rig.playback.move_unasked("roll")
        await settle()
    assert (rig.sent, rig.refusals, rig.playback.moves) == (["roll"], [], ["roll", "stop"])
