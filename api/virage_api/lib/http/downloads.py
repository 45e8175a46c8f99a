"""Sending large answers: with their length, so that one cut short is seen to be, and in turns between moves."""

import asyncio
import gzip
import io
from collections.abc import AsyncIterator
from typing import IO

from litestar.response import Stream

from virage_api.lib.http.encodings import accepted_encodings
from virage_api.lib.http.request import StrictRequest

_CHUNK_BYTES = 256 * 1024
_TURN_SECONDS = 0.005


class Downloads:
    def __init__(self) -> None:
        self._turn = asyncio.Lock()

    async def take_turn(self) -> None:
        """Spaces the work out, so that however many read at once, most of the process's time is left for play."""
        async with self._turn:
            await asyncio.sleep(_TURN_SECONDS)

    def response(self, request: StrictRequest, zipped: IO[bytes], size: int, media_type: str) -> Stream:
        """`zipped` holds the gzip form of `size` bytes. A client that doesn't take gzip gets them unzipped."""
        headers = {"Vary": "Accept-Encoding", "Cache-Control": "no-store, no-transform"}
        source: IO[bytes] | gzip.GzipFile = zipped
        if "gzip" in accepted_encodings(request.headers):
            size, headers["Content-Encoding"] = zipped.seek(0, io.SEEK_END), "gzip"
        else:
            source = gzip.GzipFile(fileobj=zipped, mode="rb")
        zipped.seek(0)

        async def chunks() -> AsyncIterator[bytes]:
            for start in range(0, size, _CHUNK_BYTES):
                if start:
                    await self.take_turn()
                yield source.read(_CHUNK_BYTES)

        return Stream(chunks(), media_type=media_type, headers=headers | {"Content-Length": str(size)})
