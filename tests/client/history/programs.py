"""Matches among programs, played on a real server."""

import subprocess
import sys
from types import SimpleNamespace

from tests.client.history.played import walkover
from tests.support.api import Api, everyone_moves, ok


def program_with_a_void_match(server):
    """A program, and two public matches that it won. The first is void."""
    api = Api.at(server.url)
    programs, ids = [api.new_player(name, automated=True) for name in ("Turbo", "Escargot")], []
    for _ in range(2):
        match = programs[1].join(programs[0].create(visibility="public"))
        ids.append(programs[1].act(everyone_moves(programs, match), "resign")["id"])
    walkover(programs[0], api.new_player("Max"))
    void = ["matches", "void", ids[0], "--data-dir", server.folder / "data"]
    subprocess.run([sys.executable, "-m", "virage_api", *void], check=True)
    rating = ok(programs[0].get("/players/me/stats"))["games"][0]["program_rating"]["rating"]
    return SimpleNamespace(program=programs[0].id, void=ids[0], counted=ids[1], rating=rating)
