"""Puts Tiny Race in the app: in this process, or in the build that a browser downloads."""

import io
import zipfile
from contextlib import contextmanager
from pathlib import Path

from tests.tiny_game.registration import TINY_RACE, registered
from virage_client.boards import registry as boards

PACKAGE = "tests.tiny_game"
ROOT = Path(__file__).parents[2]

_MAIN = f"""
from virage_client.flet_patches import patch_flet

patch_flet()

from tests.tiny_game.registration import register
from virage_client.app.start import start
from virage_client.boards import registry as boards
from virage_engine import registry as games

register()
boards.register({TINY_RACE!r}, {PACKAGE!r})
games.register("plain-race", {{1: "{PACKAGE}.no_pieces"}})
boards.register("plain-race", {PACKAGE!r})
start()
"""


@contextmanager
def registered_with_board():
    with registered():
        boards.register(TINY_RACE, PACKAGE)
        try:
            yield
        finally:
            boards.unregister(TINY_RACE)


def add_to_downloaded_app(context):
    """For `Phones(prepare=...)`. The server's own app is loaded, with the game's files and `_MAIN` added."""

    def answer(route):
        archive = io.BytesIO()
        with (
            zipfile.ZipFile(io.BytesIO(route.fetch().body())) as original,
            zipfile.ZipFile(archive, "w") as app,
        ):
            for name in original.namelist():
                if not name.startswith("main."):
                    app.writestr(name, original.read(name))
            app.writestr("main.py", _MAIN)
            for package in ("tests", "tests/tiny_game"):
                app.writestr(f"{package}/__init__.py", "")
            for path in (ROOT / "tests/tiny_game").rglob("*.py"):
                app.write(path, path.relative_to(ROOT).as_posix())
        route.fulfill(body=archive.getvalue())

    context.route("**/app.zip", answer)
