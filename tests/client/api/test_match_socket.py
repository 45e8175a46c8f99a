"""Frames that a real server sends rarely, or that only a later one would."""

import asyncio
import json

import pytest

from tests.support.api import Api
from virage_client.api import ApiError
from virage_client.api.match_socket import MatchSocket
from virage_client.api.websocket import SocketClosedError


class Scripted:
    def __init__(self, *frames):
        self.frames = list(frames)

    async def send(self, text):
        pass

    async def receive(self):
        await asyncio.sleep(0)
        return json.dumps(self.frames.pop(0))


@pytest.fixture(scope="module")
def first(server):
    return {"type": "match", "match": Api.at(server.url).new_player().create()}


def update(version, **fields):
    return {"type": "update", "match": {"version": version, "events": [], **fields}}


async def test_unknown_frames_and_fields_and_stray_acks_are_ignored(first):
    strays = [{"type": "fireworks"}, {"type": "ack", "id": 99, "version": 1}, {"type": "heartbeat", "at": 1}]
    socket = MatchSocket(Scripted(first, *strays, update(7, weather="rain") | {"urgent": True}))

    versions = [(await socket.next_match()).version for _ in range(2)]
    assert (versions, socket.had_heartbeat) == ([first["match"]["version"], 7], True)


async def test_a_second_match_frame_replaces_all_that_came_before(first):
    socket = MatchSocket(Scripted(first, update(7, turn_seconds=60), first))

    clocks = [(await socket.next_match()).turn_seconds for _ in range(3)]
    assert clocks == [None, 60, None]


async def test_a_rate_limit_says_when_to_come_back(first):
    problem = {"status": 429, "code": "rate_limited", "detail": "Too many moves."}
    socket = MatchSocket(Scripted({"type": "problem", "id": 1, "problem": problem, "retry_after": 3}, first))

    refusal, _ = await asyncio.gather(socket.move(1, {}), socket.next_match(), return_exceptions=True)
    assert (type(refusal), refusal.passing, refusal.retry_after) == (ApiError, True, 3)


async def test_a_problem_about_no_move_ends_the_socket():
    problem = {"status": 503, "code": "unavailable", "detail": "The store is away."}
    with pytest.raises(SocketClosedError, match="The store is away"):
        await MatchSocket(Scripted({"type": "problem", "id": None, "problem": problem})).next_match()


async def test_an_update_with_no_match_before_it_is_a_bad_answer():
    with pytest.raises(ApiError, match="bad_answer"):
        await MatchSocket(Scripted(update(7))).next_match()
