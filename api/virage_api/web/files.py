"""Sending a file from disk over ASGI, in the best of its compressed forms that the browser takes."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

Scope: TypeAlias = Mapping[str, Any]
Send: TypeAlias = Callable[[Any], Awaitable[None]]

FOREVER = "public, max-age=31536000, immutable"
_CHUNK = 256 * 1024
_ENCODINGS = {"br": ".br", "gzip": ".gz"}
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".mjs": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".webmanifest": "application/manifest+json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
    ".woff2": "font/woff2",
    ".wasm": "application/wasm",
    ".zip": "application/zip",
}


@dataclass(frozen=True, slots=True)
class File:
    path: Path
    encodings: tuple[str, ...]
    caching: str
    tag: str
    """The name of its folder, which changes whenever anything in that does."""

    async def send(self, scope: Scope, send: Send, headers: Mapping[str, str]) -> None:
        asked = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
        sent = {
            **headers,
            "cache-control": self.caching,
            "etag": f'W/"{self.tag}"',
            "vary": "accept-encoding",
        }
        if f'"{self.tag}"' in asked.get("if-none-match", ""):
            await send_empty(send, 304, sent)
            return
        path = self.path
        sent["content-type"] = _TYPES.get(path.suffix, "application/octet-stream")
        accepted = _accepted(asked.get("accept-encoding", ""))
        if encoding := next((encoding for encoding in self.encodings if encoding in accepted), None):
            path = Path(f"{path}{_ENCODINGS[encoding]}")
            sent["content-encoding"] = encoding
        with await asyncio.to_thread(path.open, "rb") as content:
            await _begin(send, 200, sent | {"content-length": str(path.stat().st_size)})
            while scope["method"] == "GET" and (chunk := await asyncio.to_thread(content.read, _CHUNK)):
                await send({"type": "http.response.body", "body": chunk, "more_body": True})
        await send({"type": "http.response.body"})


def listing(folder: Path, prefix: str, caching: str) -> dict[str, File]:
    """A folder's files by address. Only these are ever served, so no address can lead out of the folder."""
    paths = {path for path in folder.rglob("*") if path.is_file()}

    def file(path: Path) -> File:
        encodings = tuple(name for name, ending in _ENCODINGS.items() if Path(f"{path}{ending}") in paths)
        return File(path, encodings, caching, folder.name)

    originals = (path for path in paths if path.suffix not in _ENCODINGS.values())
    return {f"{prefix}/{path.relative_to(folder).as_posix()}": file(path) for path in originals}


async def send_empty(send: Send, status: int, headers: Mapping[str, str]) -> None:
    await _begin(send, status, headers if status == 304 else {**headers, "content-length": "0"})
    await send({"type": "http.response.body"})


async def _begin(send: Send, status: int, headers: Mapping[str, str]) -> None:
    pairs = [(name.encode(), value.encode()) for name, value in headers.items()]
    await send({"type": "http.response.start", "status": status, "headers": pairs})


def _accepted(header: str) -> set[str]:
    offers = (offer.partition(";") for offer in header.lower().replace(" ", "").split(","))
    return {name for name, _, weight in offers if not re.fullmatch(r"q=0(\.0*)?", weight)}
