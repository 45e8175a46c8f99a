"""Serves the assembled app from disk, as a plain ASGI application."""

import asyncio
import re
import subprocess
import sys
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from virage_api.web.release import Release

Send = Callable[[Any], Awaitable[None]]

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
_SECURITY = {
    "content-security-policy": (
        "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; "
        "img-src 'self' data: blob:; object-src 'none'; base-uri 'self'; frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "x-frame-options": "DENY",
    "referrer-policy": "no-referrer",  # An address may hold an invite code.
}
_FOREVER = "public, max-age=31536000, immutable"
_FALLBACK_FONT = re.compile(r"/[^/]+/fallback/(\w+)/")


class AssemblyError(RuntimeError):
    pass


@dataclass(frozen=True, slots=True)
class _File:
    path: Path
    encodings: tuple[str, ...]
    caching: str


class Site:
    """Files under a release's hash are cached for good. The few with fixed addresses are checked each time."""

    def __init__(self, cache: Path, main: Path | None) -> None:
        self._cache = cache
        self._main = main
        self._mending = asyncio.Lock()
        self._load()

    def _load(self) -> None:
        self.runtime, self.app = _assembled(self._cache, self._main)
        self._files = {
            **_listing(self._cache / self.app, "", "no-cache"),
            **_listing(self._cache / self.app, f"/{self.app}", _FOREVER),
            **_listing(self._cache / self.runtime, f"/{self.runtime}", _FOREVER),
        }

    async def __call__(self, scope: Mapping[str, Any], receive: object, send: Send) -> None:
        if scope["type"] != "http":
            await send({"type": "websocket.close"})
        elif scope["method"] not in ("GET", "HEAD"):
            await _answer(send, 405, {"allow": "GET, HEAD"})
        elif font := _FALLBACK_FONT.match(scope["path"]):
            await _answer(send, 308, {"location": self._font(font[1]), "cache-control": _FOREVER})
        elif file := await self._find(scope["path"]):
            await self._send_file(file, scope, send)
        else:
            await _answer(send, 404, {"cache-control": "no-store"})

    def _font(self, family: str) -> str:
        """Flutter asks for a font in many slices, and asks for ever unless it gets some font or other."""
        own = f"/{self.runtime}/fonts/{family}.ttf"
        return own if own in self._files else f"/{self.runtime}/assets/fonts/roboto.woff2"

    async def _find(self, path: str) -> _File | None:
        if "." not in path.rpartition("/")[2] and path not in self._files:
            path = "/index.html"  # One of the app's own routes.
        file = self._files.get(path)
        if file and not file.path.exists():  # Someone has cleared the cache.
            async with self._mending:
                await asyncio.to_thread(self._load)
            return self._files.get(path)
        return file

    async def _send_file(self, file: _File, scope: Mapping[str, Any], send: Send) -> None:
        asked = {name.decode(): value.decode("latin-1") for name, value in scope["headers"]}
        tag = f'"{self.app}"'
        headers = {"cache-control": file.caching, "etag": f"W/{tag}", "vary": "accept-encoding"}
        if tag in asked.get("if-none-match", ""):
            await _answer(send, 304, headers)
            return
        path = file.path
        headers["content-type"] = _TYPES.get(path.suffix, "application/octet-stream")
        accepted = _accepted(asked.get("accept-encoding", ""))
        if encoding := next((encoding for encoding in file.encodings if encoding in accepted), None):
            path = Path(f"{path}{_ENCODINGS[encoding]}")
            headers["content-encoding"] = encoding
        with path.open("rb") as content:
            await _begin(send, 200, headers | {"content-length": str(path.stat().st_size)})
            while scope["method"] == "GET" and (chunk := await asyncio.to_thread(content.read, _CHUNK)):
                await send({"type": "http.response.body", "body": chunk, "more_body": True})
        await send({"type": "http.response.body"})


def build_site(cache_dir: Path, main: Path | None = None) -> Site:
    """The installed app, assembled now unless `cache_dir` has it. `main` is a script to run in its place."""
    return Site(cache_dir, main)


def _assembled(cache: Path, main: Path | None) -> list[str]:
    """The names of the runtime's folder and the app's."""
    release = Release.installed(main)
    names = [release.runtime, release.app]
    if all((cache / name).is_dir() for name in names):
        return names
    command = [sys.executable, "-m", "virage_api.web.assemble", cache, *([main] if main else [])]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        raise AssemblyError(f"The app could not be assembled in {cache}:\n{done.stderr}")
    return done.stdout.split()


def _listing(folder: Path, prefix: str, caching: str) -> dict[str, _File]:
    paths = {path for path in folder.rglob("*") if path.is_file()}
    return {
        f"{prefix}/{path.relative_to(folder).as_posix()}": _File(
            path, tuple(name for name, end in _ENCODINGS.items() if Path(f"{path}{end}") in paths), caching
        )
        for path in paths
        if path.suffix not in _ENCODINGS.values()
    }


def _accepted(header: str) -> set[str]:
    offers = (offer.partition(";") for offer in header.lower().replace(" ", "").split(","))
    return {name for name, _, weight in offers if not re.fullmatch(r"q=0(\.0*)?", weight)}


async def _begin(send: Send, status: int, headers: dict[str, str]) -> None:
    pairs = [(name.encode(), value.encode()) for name, value in (_SECURITY | headers).items()]
    await send({"type": "http.response.start", "status": status, "headers": pairs})


async def _answer(send: Send, status: int, headers: dict[str, str]) -> None:
    await _begin(send, status, headers if status == 304 else headers | {"content-length": "0"})
    await send({"type": "http.response.body"})
