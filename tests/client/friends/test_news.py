"""Which news has which list read again. The stream is scripted, and no wait is real."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from virage_client.api import ApiError, News, UnreachableError
from virage_client.features.friends import news
from virage_client.features.friends.news import LiveList, follow_news


class Script:
    """A client whose stream yields, or raises, what is put in `coming`."""

    def __init__(self):
        self.coming = asyncio.Queue()
        self.reads = []
        self.failures = []
        """What the next reads of the matches raise."""
        self.errors = []
        self.open_streams = 0

    async def news(self, *, changes):
        self.open_streams += 1
        try:
            while isinstance(item := await self.coming.get(), News):
                yield item
            raise item
        finally:
            self.open_streams -= 1

    async def read_matches(self):
        self.reads.append("matches")
        if self.failures:
            raise self.failures.pop()

    async def read_friends(self):
        self.reads.append("friends")

    async def after(self, *items):
        """The reads that these cause."""
        for item in items:
            self.coming.put_nowait(item)
        for _ in range(50):
            await asyncio.sleep(0)
        reads, self.reads = sorted(self.reads), []
        return reads


@pytest.fixture(autouse=True)
def no_waits(monkeypatch):
    for name in ("BURST_SECONDS", "RETRY_SECONDS", "POLL_SECONDS"):
        monkeypatch.setattr(news, name, 0)


@asynccontextmanager
async def following():
    script = Script()
    matches, friends = LiveList(script.read_matches, script.errors.append), LiveList(script.read_friends)
    running = asyncio.create_task(follow_news(script, matches=matches, friends=friends))
    assert await script.after() == ["friends", "matches"]
    yield script
    running.cancel()
    await asyncio.wait([running])
    assert script.open_streams == 0


async def test_news_has_only_its_own_list_read_and_a_burst_costs_one_read():
    async with following() as script:
        assert await script.after(*[News("changed", "match")] * 5, News("your_turn", "match")) == ["matches"]
        assert await script.after(News("friends", None)) == ["friends"]
        assert await script.after(News("changed", None)) == ["friends", "matches"]
        assert await script.after() == []


@pytest.mark.parametrize(
    "failure", [UnreachableError("Cut."), ApiError(404, "not_found", "An older server.")]
)
async def test_a_stream_that_fails_has_every_list_read_and_is_opened_again(failure):
    async with following() as script:
        assert await script.after(failure) == ["friends", "matches"]
        assert await script.after(News("invited", "match")) == ["matches"]


async def test_a_read_is_repeated_after_an_outage_and_not_after_a_refusal():
    async with following() as script:
        script.failures = [UnreachableError("Cut.")]
        assert await script.after(News("ended", "match")) == ["matches", "matches"]
        script.failures = [ApiError(403, "forbidden", "No.")]
        assert await script.after(News("ended", "match")) == ["matches"]
        assert [error.code for error in script.errors] == ["unreachable", "forbidden"]
