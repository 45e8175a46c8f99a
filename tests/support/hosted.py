"""The real application on a real socket, but in a thread, so that a test can turn its clock and rig its deal."""

import asyncio
import threading

import msgspec
import uvicorn

from tests.support.api import Api
from tests.support.servers import eventually
from virage_api.app import create_app
from virage_api.domain.matches.edit import MatchEdit
from virage_api.domain.matches.snapshot import Snapshot
from virage_api.domain.matches.stored import raw
from virage_api.lib.clock import now_ms
from virage_api.server.run import PROTOCOL_OPTIONS, bind
from virage_api.settings import Settings


class Hosted:
    def __init__(self, folder, starts_at_ms=None, **settings):
        self.folder = folder
        self._ahead_ms = starts_at_ms - now_ms() if starts_at_ms else 0
        self._listener = bind("127.0.0.1", 0)
        self.port = self._listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.api = Api.at(self.url)
        self._app = create_app(
            Settings(folder, **{"rate_limit": False, "serve_app": False} | settings), self.now
        )
        config = uvicorn.Config(self._app, log_config=None, proxy_headers=False, **PROTOCOL_OPTIONS)
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve()), daemon=True)

    async def _serve(self):
        self._loop = asyncio.get_running_loop()
        await self._server.serve([self._listener])

    def __enter__(self):
        self._thread.start()
        eventually(lambda: self._server.started or not self._thread.is_alive())
        assert self._server.started, "The server failed to start. Its log says why."
        self.services = self._app.state
        return self

    def __exit__(self, *_):
        self.api.http.close()
        self._server.should_exit = True
        self._thread.join()

    def now(self):
        return now_ms() + self._ahead_ms

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(60)

    def advance(self, seconds):
        """Turn the clock, and have the server start on what is then overdue."""
        self._ahead_ms += int(seconds * 1000)
        self.run(self.services.scheduler.sweep())

    def until_sent(self):
        """Wait until every notification under way has had its answer recorded."""
        eventually(lambda: not self.services.sender.sending)

    def snapshot(self, match):
        """The match as the live store has it, or None once it has left."""
        return self.run(self.services.matches.live(match["id"]))

    def rig(self, match, state):
        """Put a position of the test's own on the table, as the match's next version."""

        async def commit():
            latest = await self.services.matches.get(match["id"])
            edit = MatchEdit(Snapshot(latest.match, latest.last_entry, state), self.now())
            edit.match = msgspec.structs.replace(edit.match, state=raw(state), asked_at=self.now())
            assert await self.services.matches.commit(edit)

        self.run(commit())

    def waiters(self, topic):
        return len(self.services.waiters.by_topic.get(topic, ()))

    def played(self, match):
        """The moves in its log."""
        matches = self.services.matches
        entries = self.run(matches.entries(self.run(matches.get(match["id"])), 0))
        return [msgspec.json.decode(msgspec.json.encode(entry.played)) for entry in entries if entry.played]

    def socket_to(self, client):
        """The server's end of a connection."""
        connections = list(self._server.server_state.connections)
        return next(c for c in connections if c.client == client.getsockname()).transport.get_extra_info(
            "socket"
        )
