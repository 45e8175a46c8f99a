"""The real application on a real socket, but in a thread, so that a test can turn its clock and rig its deal."""

import asyncio
import threading

import msgspec
import uvicorn

from tests.support.api import Api
from tests.support.servers import eventually
from virage_api.app import create_app
from virage_api.clock import now_ms
from virage_api.http.connection import Connection
from virage_api.matches.draft import Draft, raw
from virage_api.serving import bind
from virage_api.settings import Settings


class Hosted:
    def __init__(self, folder, starts_at_ms=None, **settings):
        self._ahead_ms = starts_at_ms - now_ms() if starts_at_ms else 0
        self._listener = bind("127.0.0.1", 0)
        self.port = self._listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.api = Api.at(self.url)
        self._app = create_app(
            Settings(folder, **{"rate_limit": False, "serve_app": False} | settings), self.now
        )
        config = uvicorn.Config(self._app, http=Connection, ws="none", log_config=None, proxy_headers=False)
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve()), daemon=True)

    async def _serve(self):
        self._loop = asyncio.get_running_loop()
        await self._server.serve([self._listener])

    def __enter__(self):
        self._thread.start()
        eventually(lambda: self._server.started or not self._thread.is_alive())
        self.services = self._app.api.state.services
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

    def snapshot(self, match):
        """The match as the live store has it, or None once it has left."""
        return self.run(self.services.tables.live(match["id"]))

    def rig(self, match, state):
        """Put a position of the test's own on the table, as the match's next version."""

        async def commit():
            draft = Draft(await self.services.tables.get(match["id"]), self.now())
            draft.table = msgspec.structs.replace(draft.table, state=raw(state), asked_at=self.now())
            draft._state = state
            assert await self.services.tables.commit(draft)

        self.run(commit())

    def waiters(self, topic):
        return len(self.services.bells.by_topic.get(topic, ()))

    def played(self, match):
        """The moves in its log."""
        tables = self.services.tables
        entries = self.run(tables.entries(self.run(tables.get(match["id"])), 0))
        return [msgspec.json.decode(msgspec.json.encode(entry.played)) for entry in entries if entry.played]

    def socket_to(self, client):
        """The server's end of a connection."""
        connections = list(self._server.server_state.connections)
        return next(c for c in connections if c.client == client.getsockname()).transport.get_extra_info(
            "socket"
        )
