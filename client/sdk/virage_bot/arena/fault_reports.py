"""Tells a bot's author what went wrong in a match, and how to play that match again."""

import os
import shlex
import subprocess
from collections import defaultdict
from collections.abc import Iterator

from virage_bot.arena.contest import Contest, PlannedMatch
from virage_bot.arena.limits import TIME_OUTS_BEFORE_DROPPING, USUAL_MOVE_SECONDS
from virage_bot.arena.pool import PlayedMatch

_MOST_KINDS_A_BOT = 5


class FaultReports:
    """A bug is reported once, however many matches it costs."""

    def __init__(self, contest: Contest, unloadable: set[int]) -> None:
        self._contest = contest
        self._kinds: defaultdict[str, set[tuple[str, ...]]] = defaultdict(set)
        self._absent = set(unloadable)
        self._failures: set[str] = set()

    def new_in(self, played: PlayedMatch) -> Iterator[str]:
        planned, names = played.planned, self._contest.bots
        for seat, fault in played.faults.items():
            name = names[planned.bots[seat]]
            if fault.kind not in self._kinds[name] and len(self._kinds[name]) < _MOST_KINDS_A_BOT:
                self._kinds[name].add(fault.kind)
                yield f"{fault.explain(f'Match {planned.number}: {name}')}\n{self._how_to_replay(planned)}"
        if played.failure and played.failure not in self._failures:
            self._failures.add(played.failure)
            yield f"Match {planned.number}: {played.failure}\n{self._how_to_replay(planned)}"
        for bot in {planned.bots[seat] for seat in played.absent} - self._absent:
            self._absent.add(bot)
            yield (
                f"{names[bot]} ran out of time in {TIME_OUTS_BEFORE_DROPPING} matches and finished none, "
                "so it forfeits the rest without playing.\n"
            )

    def _how_to_replay(self, planned: PlannedMatch) -> str:
        contest, request = self._contest, self._contest.request
        words = ["virage-bot", "arena", contest.game.id, *contest.names(planned.table.bots)]
        words += ["--seed", planned.table.seed, "--only", str(planned.number_at_table)]
        if request.options != "{}":
            words += ["--options", request.options]
        if request.move_seconds not in (None, USUAL_MOVE_SECONDS):
            words += ["--move-seconds", f"{request.move_seconds:g}"]
        command = subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
        return f"Its cards and dice came from the seed {planned.setup.seed}. To play it again:\n  {command}\n"
