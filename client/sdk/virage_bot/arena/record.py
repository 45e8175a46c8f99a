"""Saves a match in the format of the server's records."""

import hashlib
import json
import re
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from virage_bot.arena.match import Match
from virage_bot.loading import short_name
from virage_engine.codec import Json, dump
from virage_engine.rng import commitment
from virage_engine.seating import sides_of
from virage_engine.verify import RECORD_FORMAT

_LONGEST_NAME = 24


def save_record(match: Match, bots: Sequence[str], number: int, folder: Path) -> None:
    """The file's name ends with a hash of the match, so that another run's match never takes its place."""
    names = _seat_names(bots)
    played = [match.game.id, match.setup, names, [turn.move for turn in match.turns], match.resigned]
    match_id = hashlib.sha256(json.dumps(dump(played)).encode()).hexdigest()[:16]
    players = re.sub(r"[^\w-]+", "_", "-".join(dict.fromkeys(names)))[:50]
    text = json.dumps(_record(match, names, match_id), separators=(",", ":"))
    (folder / f"{number:04}-{players}-{match_id[:8]}.json").write_text(f"{text}\n", "ascii")


def _seat_names(bots: Sequence[str]) -> list[str]:
    """Where two students' classes have one name, the end of what was typed tells them apart."""
    alike = len({short_name(bot) for bot in bots}) < len(set(bots))
    return [bot[-_LONGEST_NAME:] if alike else short_name(bot)[:_LONGEST_NAME] for bot in bots]


def _record(match: Match, names: Sequence[str], match_id: str) -> Json:
    game, setup, result = match.game, match.setup, match.result
    now = datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
    teams = {seat: team for team, side in enumerate(sides_of(game, setup.seats)) for seat in side}
    return {
        "format": RECORD_FORMAT,
        "id": match_id,
        "game": game.id,
        "rules_version": game.rules_version,
        "status": "finished" if result else "abandoned",
        "visibility": "unlisted",
        "turn_seconds": None,
        "rated": False,
        "ladder": None,
        "void": False,
        "started_at": now,
        "ended_at": now,
        "seats": [
            {
                "seat": seat,
                "team": teams[seat],
                "name": name,
                "tag": None,
                "lookalike": None,
                # Built-in bots are players too, since a match ends early once all its players have resigned.
                "player_id": f"arena-{seat}",
                "bot": None,
                "automated": True,
                "picks": match.picks[seat],
                "resigned": seat in match.resigned,
            }
            for seat, name in enumerate(names)
        ],
        "options": dump(setup.options),
        "seed": setup.seed,
        "seed_commitment": commitment(setup.seed),
        "start": {"picks": [[] for _ in names], "box": game.box(), "events": _events(match.opening, 1)},
        "moves": [
            {
                "seat": turn.seat,
                "move": dump(turn.move),
                "by": "bot" if turn.by_stand_in else "player",
                "at": now,
                "events": _events(turn.events, version),
            }
            for version, turn in enumerate(match.turns, start=2)
        ],
        "resignations": dump(match.resignations),
        "result": dump(result),
    }


def _events(events: Sequence[Any], version: int) -> Json:
    return [{**dump(event), "version": version} for event in events]
