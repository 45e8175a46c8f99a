"""Plays the arena's matches, inside a worker."""

import pickle
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from virage_bot.arena.journal import Journal
from virage_bot.arena.limits import load_seconds
from virage_bot.arena.match import Match
from virage_bot.arena.record import save_record
from virage_bot.bots import Bots, ask, is_built_in
from virage_engine.arena import MOST_MOVES, Entrant, seat_randoms
from virage_engine.game import Result, Setup
from virage_engine.registry import get_game

_STAND_IN = "standard"


class Referee:
    def __init__(self, game_id: str, move_seconds: float | None, journal: Journal) -> None:
        self._game_id = game_id
        self._move_seconds = move_seconds
        self._journal = journal
        self._bots = Bots(load_seconds(move_seconds))

    def load(self, name: str) -> None:
        self._bots.load(self._game_id, name)

    def play(
        self, number: int, setup: Setup[Any], names: Sequence[str], records: Path | None
    ) -> Result | None:
        """Go on from the journal's last step to the end, or to a `BotError`. None if the match never ends."""
        game, journal = get_game(self._game_id), self._journal
        match, randoms = Match(game, setup), seat_randoms(setup)
        for step in journal.steps:
            if step < 0:
                match.forfeit(~step)
            else:
                match.play(game.legal_moves(match.state)[step])
        seated: dict[int, Entrant] = {}
        copied_events: defaultdict[int, list[Any]] = defaultdict(list)
        while (seat := match.to_act) is not None and len(match.turns) < MOST_MOVES:
            if seat not in seated:
                journal.note_asking(seat, loading=True)
                seated[seat] = self._bots.entrant(game, _STAND_IN if seat in match.resigned else names[seat])
            if is_built_in(game, seated[seat].name):
                # Its budget is a count, so that it plays the same on a slow computer.
                events, seconds = match.events, None
            else:
                # A bot that changes an event must not change the record, its rivals' events or the game's box.
                events, seconds = copied_events[seat], self._move_seconds
                events += _deep_copy(match.events[len(events) :])
            view, moves = game.view(match.state, seat), game.legal_moves(match.state)
            journal.note_asking(seat, loading=False)
            index = ask(seated[seat], view, moves, events, randoms[seat], seconds)
            journal.add_move(index)
            match.play(moves[index])
        if records:
            save_record(match, names, number, records)
        return match.result


def _deep_copy(events: list[Any]) -> list[Any]:
    """Several times quicker than `copy.deepcopy`."""
    copies: list[Any] = pickle.loads(pickle.dumps(events))
    return copies
