"""What entrants, organisers and the operator do to a competition."""

from functools import partial

import msgspec

from virage_api.domain.accounts.names import clean_name
from virage_api.domain.competitions import changes
from virage_api.domain.competitions.repository import Change, CompetitionRepository
from virage_api.domain.competitions.requests import MAX_DAYS_AHEAD, MAX_NAME, NewCompetition
from virage_api.domain.competitions.runner import Runner
from virage_api.domain.competitions.stored import StoredCompetition
from virage_api.domain.games.wire import wire_of
from virage_api.domain.matches.repository import MatchRepository
from virage_api.lib.clock import DAY, MINUTE, SECOND
from virage_api.lib.codes import new_code, new_id
from virage_api.lib.problems import Code, ProblemError, invalid
from virage_engine.game import SetupError

MAX_UNFINISHED = 50
"""For one organiser, while rate limits are on."""
_CLOCK_SLACK_MS = 5 * MINUTE


class Competitions:
    """It is one of the accounts domain's `PlayerHook`s."""

    def __init__(
        self, competitions: CompetitionRepository, runner: Runner, matches: MatchRepository, *, limited: bool
    ) -> None:
        self._competitions = competitions
        self._runner = runner
        self._matches = matches
        self._limited = limited

    async def create(self, organiser_id: str, asked: NewCompetition) -> str:
        competition = _new_competition(organiser_id, asked, self._competitions.clock())
        if self._limited and await self._competitions.count_unfinished(organiser_id) >= MAX_UNFINISHED:
            raise ProblemError(
                Code.LIMIT_REACHED, f"You organise {MAX_UNFINISHED} competitions. End one first."
            )
        await self._competitions.add(competition)
        return competition.id

    async def join(self, player_id: str, competition_id: str, code: str) -> None:
        await self._change(
            competition_id,
            partial(changes.join, player_id=player_id, code=code, now=self._competitions.clock()),
        )

    async def withdraw(self, player_id: str, competition_id: str) -> None:
        await self._change(competition_id, partial(changes.withdraw, player_id=player_id))

    async def start(self, caller_id: str, competition_id: str) -> None:
        await self._as_organiser(caller_id, competition_id, changes.start)

    async def end(self, caller_id: str, competition_id: str) -> None:
        await self._as_organiser(caller_id, competition_id, changes.end)

    async def remove(self, caller_id: str, competition_id: str, player_id: str) -> None:
        await self._as_organiser(caller_id, competition_id, partial(changes.remove, player_id=player_id))

    async def void(self, caller_id: str, competition_id: str, match_id: str) -> None:
        await self._as_organiser(caller_id, competition_id, partial(changes.void, match_id=match_id))

    async def void_archived(self, match_id: str) -> None:
        """The operator has voided a match, which may be a competition's."""
        if competition_id := (await self._matches.get(match_id)).match.competition_id:
            await self._competitions.change(competition_id, partial(changes.void, match_id=match_id))

    async def player_changed(self, player_id: str, name: str, automated: bool) -> None:
        """No name is stored here. A new version has those who follow the standings read them again."""
        for _, competition_id in await self._competitions.of_player(player_id):
            await self._competitions.change(competition_id, changes.touch, due=lambda _: False)

    async def player_deleted(self, player_id: str) -> None:
        for _, competition_id in await self._competitions.of_player(player_id):
            await self._competitions.change(competition_id, partial(changes.lose_player, player_id=player_id))

    async def _as_organiser(self, caller_id: str, competition_id: str, change: Change) -> None:
        def apply(competition: StoredCompetition) -> StoredCompetition:
            if caller_id != competition.organiser_id:
                raise ProblemError(Code.NOT_HOST, "Only the competition's organiser can do that.")
            return change(competition)

        await self._change(competition_id, apply)

    async def _change(self, competition_id: str, change: Change) -> None:
        """It is followed through at once, so that the answer shows what came of it."""
        await self._competitions.change(competition_id, change)
        await self._runner.advance(competition_id)


def _new_competition(organiser_id: str, asked: NewCompetition, now: int) -> StoredCompetition:
    game = asked.rules
    try:
        options = wire_of(game).options_from(asked.options)
        game.check_options(options, asked.table_size)
    except SetupError as error:
        raise invalid(f"`options`: {error}") from None
    if asked.round_seconds is not None and asked.round_seconds <= asked.turn_seconds:
        raise invalid("`round_seconds` must be longer than `turn_seconds`.")
    starts_at = None if asked.starts_at is None else int(asked.starts_at.timestamp() * SECOND)
    if starts_at is not None and not now - _CLOCK_SLACK_MS <= starts_at <= now + MAX_DAYS_AHEAD * DAY:
        raise invalid(f"`starts_at` must be between now and {MAX_DAYS_AHEAD} days from now.")
    return StoredCompetition(
        id=new_id(),
        name=clean_name(asked.name, most=MAX_NAME),
        organiser_id=organiser_id,
        invite_code=new_code(),
        game=game.id,
        rules_version=game.rules_version,
        options=msgspec.json.encode(options).decode(),
        format=asked.format,
        table_size=asked.table_size,
        turn_seconds=asked.turn_seconds,
        round_seconds=asked.round_seconds,
        rated=asked.rated,
        chosen_rounds=asked.rounds,
        total_rounds=asked.rounds,
        created_at=now,
        starts_at=starts_at,
    )
