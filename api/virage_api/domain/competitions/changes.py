"""Every change that can happen to a competition. Each gives the next state from the last, with no I/O."""

import secrets
from collections.abc import Callable

from msgspec.structs import replace

from virage_api.domain.competitions.pairing.next_round import all_have_met, next_round, usual_rounds
from virage_api.domain.competitions.scoring import with_result
from virage_api.domain.competitions.stored import (
    CompetitionFormat,
    CompetitionStatus,
    EntrantStatus,
    Round,
    StoredCompetition,
    Table,
    TableStatus,
)
from virage_api.domain.matches.stored import StoredMatch
from virage_api.lib.clock import DAY, SECOND
from virage_api.lib.codes import read_code
from virage_api.lib.problems import Code, ProblemError

MAX_ENTRANTS = 200
MAX_ROUNDS = MAX_ENTRANTS - 1
MAX_EVER_ENTERED = 400
"""With those who have withdrawn or were removed."""

# Entrants


def join(competition: StoredCompetition, player_id: str, code: str, now: int) -> StoredCompetition:
    status = competition.entrants.get(player_id)
    if status is EntrantStatus.ACTIVE:
        return competition
    if not secrets.compare_digest(read_code(code).encode(), competition.invite_code.encode()):
        raise ProblemError(Code.BAD_INVITE, "This competition needs its invite `code`, and that isn't it.")
    if status is EntrantStatus.REMOVED:
        raise ProblemError(Code.FORBIDDEN, "The organiser removed you, so you can't enter again.")
    _require_unfinished(competition)
    if not competition.takes_entries:
        detail = (
            "Entries have closed: a round robin's do at its start, and a Swiss's when its last round opens."
        )
        raise ProblemError(Code.WRONG_STATUS, detail)
    entered = _with_entrant(competition, player_id, EntrantStatus.ACTIVE)
    if len(entered.active) > MAX_ENTRANTS or len(entered.entrants) > MAX_EVER_ENTERED:
        detail = (
            f"A competition has at most {MAX_ENTRANTS} entrants, and {MAX_EVER_ENTERED} with those who left."
        )
        raise ProblemError(Code.LIMIT_REACHED, detail)
    if entered.status is CompetitionStatus.PLAYING:
        return _with_enough_rounds(entered)
    if _is_time(competition, now) and entered.fills_a_table and not competition.fills_a_table:
        return replace(entered, starts_at=now + DAY)  # Its link was shared late, and others are on their way.
    return entered


def withdraw(competition: StoredCompetition, player_id: str) -> StoredCompetition:
    """Before the start, it leaves no trace."""
    if competition.entrants.get(player_id) is not EntrantStatus.ACTIVE:
        return competition
    _require_unfinished(competition)
    if competition.status is CompetitionStatus.WAITING:
        others = {other: status for other, status in competition.entrants.items() if other != player_id}
        return replace(competition, entrants=others)
    return _with_entrant(competition, player_id, EntrantStatus.WITHDRAWN)


def remove(competition: StoredCompetition, player_id: str) -> StoredCompetition:
    if player_id not in competition.entrants:
        raise ProblemError(Code.NOT_FOUND, "That player has not entered this competition.")
    _require_unfinished(competition)
    return _with_entrant(competition, player_id, EntrantStatus.REMOVED)


def lose_player(competition: StoredCompetition, player_id: str) -> StoredCompetition:
    """The player was deleted. A competition outlives its organiser, unless nobody else could start it."""
    if competition.status is CompetitionStatus.FINISHED:
        return competition
    unstartable = competition.status is CompetitionStatus.WAITING and competition.starts_at is None
    left = withdraw(competition, player_id)
    return end(left) if unstartable and player_id == competition.organiser_id else left


def touch(competition: StoredCompetition) -> StoredCompetition:
    is_followed = competition.status is not CompetitionStatus.FINISHED
    return replace(competition, version=competition.version + 1) if is_followed else competition


def _with_entrant(competition: StoredCompetition, player_id: str, status: EntrantStatus) -> StoredCompetition:
    return replace(competition, entrants=competition.entrants | {player_id: status})


# The start and the end


def start(competition: StoredCompetition) -> StoredCompetition:
    _require_unfinished(competition)
    if competition.status is CompetitionStatus.PLAYING:
        return competition
    if not competition.fills_a_table:
        detail = (
            f"It needs {competition.table_sizes[0]} entrants to start, and has {len(competition.active)}."
        )
        raise ProblemError(Code.WRONG_STATUS, detail)
    return _with_enough_rounds(replace(competition, status=CompetitionStatus.PLAYING))


def end(competition: StoredCompetition) -> StoredCompetition:
    """Matches that are still in play become void."""
    if competition.status is CompetitionStatus.FINISHED:
        return competition
    ended = _with_tables(
        competition, lambda table: _void(table) if table.status is TableStatus.PLAYING else table
    )
    return replace(ended, status=CompetitionStatus.FINISHED, ended_early=True)


def _with_enough_rounds(competition: StoredCompetition) -> StoredCompetition:
    usual = max(competition.total_rounds or 0, usual_rounds(competition))
    return replace(competition, total_rounds=competition.chosen_rounds or usual)


def _is_time(competition: StoredCompetition, now: int) -> bool:
    return competition.starts_at is not None and competition.starts_at <= now


def _require_unfinished(competition: StoredCompetition) -> None:
    if competition.status is CompetitionStatus.FINISHED:
        raise ProblemError(Code.WRONG_STATUS, "This competition has finished.")


# Rounds and their tables


def go_on(competition: StoredCompetition, now: int) -> StoredCompetition:
    """Take the step that needs nobody's word, if there is one: start, pair the next round, or finish."""
    if competition.status is CompetitionStatus.WAITING:
        return start(competition) if _is_time(competition, now) and competition.fills_a_table else competition
    if competition.status is CompetitionStatus.FINISHED or not all(
        each.over for each in competition.rounds[-1:]
    ):
        return competition
    is_complete = len(competition.rounds) == competition.total_rounds
    if is_complete or not competition.fills_a_table:
        return replace(competition, status=CompetitionStatus.FINISHED, ended_early=not is_complete)
    time_limit = competition.round_seconds and now + competition.round_seconds * SECOND
    rounds = (*competition.rounds, replace(next_round(competition), time_limit=time_limit))
    return _with_time_for_all_to_meet(replace(competition, rounds=rounds))


def _with_time_for_all_to_meet(competition: StoredCompetition) -> StoredCompetition:
    """At larger tables some pairs meet twice, so a round robin may need more rounds than the fewest."""
    paired, is_round_robin = len(competition.rounds), competition.format is CompetitionFormat.ROUND_ROBIN
    may_grow = (
        is_round_robin
        and competition.chosen_rounds is None
        and competition.total_rounds == paired < MAX_ROUNDS
    )
    return (
        replace(competition, total_rounds=paired + 1)
        if may_grow and not all_have_met(competition)
        else competition
    )


def mark_opened(competition: StoredCompetition, number: int) -> StoredCompetition:
    if competition.status is not CompetitionStatus.PLAYING:
        return competition
    return _with_round(competition, replace(competition.rounds[number - 1], opened=True))


def record(competition: StoredCompetition, match: StoredMatch) -> StoredCompetition:
    """The match has ended."""
    return _with_tables(
        competition, lambda table: with_result(table, match) if table.match_id == match.id else table
    )


def void(competition: StoredCompetition, match_id: str) -> StoredCompetition:
    if all(table.match_id != match_id for round_ in competition.rounds for table in round_.tables):
        raise ProblemError(Code.NOT_FOUND, "This competition has no such match.")
    return _with_tables(competition, lambda table: _void(table) if table.match_id == match_id else table)


def _void(table: Table) -> Table:
    return replace(table, status=TableStatus.VOID)


def _with_tables(competition: StoredCompetition, change: Callable[[Table], Table]) -> StoredCompetition:
    rounds = tuple(replace(each, tables=tuple(map(change, each.tables))) for each in competition.rounds)
    return replace(competition, rounds=rounds)


def _with_round(competition: StoredCompetition, changed: Round) -> StoredCompetition:
    rounds = tuple(changed if each.number == changed.number else each for each in competition.rounds)
    return replace(competition, rounds=rounds)
