"""Clients that behave as the API guide advises, and keep their own log of what they were told."""

import asyncio
import json
import math
from collections import Counter
from contextlib import aclosing, suppress
from dataclasses import dataclass, field
from random import Random
from uuid import uuid4

import httpx

RETRY_SECONDS = 0.5
PEOPLE = 2
OVERTAKEN = ("stale_version", "wrong_status")


class OvertakenError(Exception):
    """The match moved on first, as when a fault outlasts the wait for a coup fourré."""


@dataclass
class MatchLog:
    id: str
    game: str
    player_ids: list[str]
    moves: list[dict] = field(default_factory=list)
    """Those that were acknowledged, each as its seat and its move."""
    events: list[dict] = field(default_factory=list)
    """As a spectator's stream gave them."""


@dataclass
class Crowd:
    """What all tables share."""

    urls: list[str]
    think_seconds: float
    play_out: bool
    """Whether the last match of each table is played to its end, rather than resigned."""
    closing: bool = False
    logs: list[MatchLog] = field(default_factory=list)
    seen: Counter = field(default_factory=Counter)
    wrong_answers: list[str] = field(default_factory=list)

    def should_retry(self, response):
        if response.status_code == 503:
            self.seen["unavailable"] += 1
            if not is_proper_refusal(response):
                self.wrong_answers.append(f"a 503 without Retry-After or its code: {response.text}")
        elif response.status_code == 409 and response.json()["code"] in OVERTAKEN:
            self.seen["overtaken"] += 1
            raise OvertakenError
        elif response.is_error:
            raise AssertionError(f"{response.request.method} {response.url.path}: {response.text}")
        return response.is_error


def is_proper_refusal(response):
    return (
        response.status_code == 503
        and response.headers.get("retry-after", "").isdigit()
        and response.json()["code"] == "unavailable"
    )


class Table:
    """Two people and a bot, who play one match after another. Each request goes to any replica."""

    def __init__(self, crowd, number, game):
        self.crowd = crowd
        self.game = game
        self.random = Random(number)
        self.http = httpx.AsyncClient(timeout=20, trust_env=False, verify=False)
        self.players = []
        self.moves = 0

    def _url(self, path):
        return f"{self.random.choice(self.crowd.urls)}/api/v1{path}"

    async def _ask(self, method, path, seat=None, headers=(), **options):
        """Send the very same request until it is answered."""
        token = {} if seat is None else {"Authorization": f"Bearer {self.players[seat]['token']}"}
        while True:
            try:
                response = await self.http.request(
                    method, self._url(path), headers=token | dict(headers), **options
                )
                if not self.crowd.should_retry(response):
                    return response.json()
            except httpx.TransportError:
                self.crowd.seen["broken_connections"] += 1
            await asyncio.sleep(RETRY_SECONDS)

    async def sign_up(self):
        self.players = [await self._ask("POST", "/players", json={"name": "Driver"}) for _ in range(PEOPLE)]

    async def run(self):
        async with aclosing(self.http):
            while not self.crowd.closing:
                match = await self._open()
                log = MatchLog(match["id"], self.game, [player["id"] for player in self.players])
                self.crowd.logs.append(log)
                async with asyncio.TaskGroup() as both:
                    both.create_task(self._follow(log))
                    both.create_task(self._play(match, log))

    async def _open(self):
        settings = {"game": self.game, "seats": PEOPLE + 1, "bots": ["rookie"], "bot_delay_ms": 100}
        match = await self._ask("POST", "/matches", 0, {"Idempotency-Key": uuid4().hex}, json=settings)
        return await self._ask("POST", f"/matches/{match['id']}/join", 1, json={"code": match["invite_code"]})

    async def _play(self, match, log):
        # Most matches are cut short by resigning, so that some end during every fault.
        length = self.random.randint(2, 40)
        while match["status"] == "playing":
            if self.crowd.closing:
                length = math.inf if self.crowd.play_out else min(length, len(log.moves) + 1)
            try:
                match = await self._step(match, log, resign=len(log.moves) >= length)
            except OvertakenError:
                match = await self._ask("GET", f"/matches/{log.id}")

    async def _step(self, match, log, resign):
        seat, path = match["to_act"], f"/matches/{log.id}"
        if seat >= PEOPLE:  # only the bot's stored deadline can move this table on
            return await self._ask("GET", path, 0, params={"after": match["version"], "wait": 10})
        if match["you"] != seat:
            return await self._ask("GET", path, seat)
        if not resign:
            return await self._move(match, log)
        await self._ask("POST", f"{path}/resign", 0)
        return await self._ask("POST", f"{path}/resign", 1)

    async def _move(self, match, log):
        if not self.crowd.closing:
            await asyncio.sleep(self.random.uniform(0, 2 * self.crowd.think_seconds))
        seat, move = match["you"], self.random.choice(match["legal_moves"])
        body = {"version": match["version"], "move": move}
        response = await self._ask("POST", f"/matches/{log.id}/moves", seat, json=body)
        log.moves.append({"seat": seat, "move": move})
        self.moves += 1
        self.crowd.seen["moves"] += 1
        return response

    async def _follow(self, log):
        version = 0
        while True:
            url, resume = self._url(f"/matches/{log.id}/stream"), {"Last-Event-ID": str(version)}
            with suppress(httpx.TransportError):
                async with self.http.stream("GET", url, headers=resume) as response:
                    if response.is_error:
                        await response.aread()
                    if not self.crowd.should_retry(response):
                        async for match in _matches_in(response):
                            log.events += match["events"]
                            version = match["version"]
                            if match["status"] != "playing":
                                return
            self.crowd.seen["streams_resumed"] += 1
            await asyncio.sleep(RETRY_SECONDS)


async def _matches_in(response):
    async for line in response.aiter_lines():
        if line.startswith("data: "):
            yield json.loads(line.removeprefix("data: "))
