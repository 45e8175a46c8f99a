"""The assembled app: which file each address leads to."""

import asyncio
import re
import subprocess
import sys
from pathlib import Path

from virage_api.web.build.release import Release
from virage_api.web.files import FOREVER, SiteFile, listing

_FALLBACK_FONT = re.compile(r"/runtime-\w+/fallback/(\w+)/")
_HASHED = ("/runtime-", "/app-")


class AssemblyError(RuntimeError):
    pass


class Site:
    """Files under a release's hash are cached for good. The few with fixed addresses are checked each time."""

    def __init__(self, cache: Path, main: Path | None) -> None:
        self._cache = cache
        self._main = main
        self._reassembling = asyncio.Lock()
        self._load()

    def _load(self) -> None:
        self.runtime, self.app = _assembled(self._cache, self._main)
        self._files = {
            **listing(self._cache / self.app, "", "no-cache"),
            **listing(self._cache / self.app, f"/{self.app}", FOREVER),
            **listing(self._cache / self.runtime, f"/{self.runtime}", FOREVER),
        }

    def fallback_font(self, path: str) -> str | None:
        """Where to send a request for a fallback font that isn't sliced. Given a 404, Flutter would ask without end."""
        asked = _FALLBACK_FONT.match(path)
        if asked is None or path in self._files:
            return None
        own = f"/{self.runtime}/fonts/{asked[1]}.ttf"
        return own if own in self._files else f"/{self.runtime}/assets/fonts/roboto.woff2"

    async def find(self, path: str) -> SiteFile | None:
        if "." not in path.rpartition("/")[2] and not path.startswith(_HASHED):
            path = "/index.html"  # One of the app's own routes.
        if self._has_lost(path):
            async with self._reassembling:
                if self._has_lost(path):
                    await asyncio.to_thread(self._load)
        return self._files.get(path)

    def _has_lost(self, path: str) -> bool:
        """Whether someone has cleared the cache under us."""
        return path in self._files and not self._files[path].path.exists()


def build_site(cache_dir: Path, main: Path | None = None) -> Site:
    """The installed app, assembled now unless `cache_dir` has it. `main` is a script to run in its place."""
    return Site(cache_dir, main)


def _assembled(cache: Path, main: Path | None) -> list[str]:
    """The names of the runtime's folder and the app's."""
    release = Release.installed(main)
    names = [release.runtime, release.app]
    if all((cache / name).is_dir() for name in names):
        return names
    if sys.stderr.isatty():
        print("Assembling the app. This takes some seconds, once for each release.", file=sys.stderr)
    command = [sys.executable, "-m", "virage_api.web.assemble", str(cache), *([str(main)] if main else [])]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        raise AssemblyError(f"The app could not be assembled in {cache}:\n{done.stderr}")
    return done.stdout.split()
