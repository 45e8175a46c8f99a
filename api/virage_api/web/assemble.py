"""Fills the cache folder. It runs as a process of its own, so that the server never holds what it needs."""

import re
import shutil
import sys
import time
from contextlib import suppress
from pathlib import Path

from virage_api.web.build.app import build_app
from virage_api.web.build.release import Release

_KEPT_SECONDS = 14 * 24 * 3600
_OURS = re.compile(r"(runtime|app)-[0-9a-f]{16}(-bytecode)?|draft-\w{8}")


def assemble(cache: Path, main: Path | None) -> Release:
    release = Release.installed(main)
    cache.mkdir(parents=True, exist_ok=True)
    if not (cache / release.runtime).is_dir():
        from virage_api.web.build.runtime import build_runtime  # Slow to import, and seldom needed.

        build_runtime(cache / release.runtime)
    if not (cache / release.app).is_dir():
        build_app(cache, release)
    _drop_old(cache, release)
    return release


def _drop_old(cache: Path, release: Release) -> None:
    for folder in cache.iterdir():
        if _OURS.fullmatch(folder.name) and not folder.name.startswith((release.runtime, release.app)):
            with suppress(OSError):  # Another process may be at it too.
                if time.time() - folder.stat().st_mtime > _KEPT_SECONDS:
                    shutil.rmtree(folder)


if __name__ == "__main__":
    built = assemble(Path(sys.argv[1]), Path(sys.argv[2]) if sys.argv[2:] else None)
    print(built.runtime, built.app)
