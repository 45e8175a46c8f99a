"""Runs a contest from start to end, and prints how it goes."""

import sys
from contextlib import closing

import click

from virage_bot.arena.contest import Contest, Request, plan
from virage_bot.arena.fault_reports import FaultReports
from virage_bot.arena.pool import Pool
from virage_bot.arena.ranking import Ranking
from virage_bot.terminal import say, warn
from virage_engine.arena import ArenaError
from virage_engine.game import SetupError
from virage_engine.registry import UnknownGameError

BOT_FAILED = 1
NOT_SET_UP = 2
_CLEAR_LINE = "\r\x1b[K"


def run_arena(request: Request, *, workers: int | None, as_json: bool, stop_at_fault: bool = False) -> int:
    """The exit status. In a round robin, a forfeit is a result like any other."""
    try:
        contest = plan(request)
        if request.records:
            request.records.mkdir(parents=True, exist_ok=True)
        with closing(Pool(contest, workers)) as pool:
            unloadable = pool.drop_unloadable()
            for name, error in unloadable.items():
                warn(error.explain_loading(name))
                if request.round_robin:
                    warn("It forfeits all its matches.\n")
            if unloadable and not request.round_robin:
                return NOT_SET_UP
            ranking = Ranking(contest)
            faultless = _play(contest, pool, ranking, stop_at_fault)
    except (UnknownGameError, SetupError, ArenaError) as error:
        warn(str(error))
        return NOT_SET_UP
    except OSError as error:
        warn(
            f"Can't write {error.filename}: {error.strerror}."
            if error.filename
            else f"The arena stopped: {error}"
        )
        return NOT_SET_UP
    if faultless or not stop_at_fault:
        say(ranking.as_json() if as_json else ranking.as_table())
    return 0 if faultless or request.round_robin else BOT_FAILED


def _play(contest: Contest, pool: Pool, ranking: Ranking, stop_at_fault: bool) -> bool:
    """Whether every match went without a fault."""
    reports, faultless = FaultReports(contest, pool.dropped), True
    with click.progressbar(pool.play(), contest.size, "Playing", show_pos=True, file=sys.stderr) as matches:
        for played in matches:
            ranking.add(played)
            for report in reports.new_in(played):
                faultless = False
                if sys.stderr.isatty():
                    click.echo(_CLEAR_LINE, err=True, nl=False)
                warn(report)
            if stop_at_fault and not faultless:
                break
    return faultless
