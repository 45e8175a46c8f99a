"""Competitions in SQL. A write checks the version that it started from, so of two rival changes one is made again."""

import asyncio
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any, TypeAlias
from weakref import WeakValueDictionary

import msgspec
from msgspec.structs import replace
from sqlalchemy import ColumnElement, exists, func, select, tuple_
from sqlalchemy.ext.asyncio import AsyncConnection

from virage_api.domain.accounts.tables import players
from virage_api.domain.competitions.stored import CompetitionStatus, EntrantStatus, Round, StoredCompetition
from virage_api.domain.competitions.tables import competitions, entrants, rounds
from virage_api.lib.clock import Clock
from virage_api.lib.problems import Code, ProblemError, StoreUnavailableError
from virage_api.storage.live.store import LiveStore
from virage_api.storage.sql.database import AnyRow, Database

Change: TypeAlias = Callable[[StoredCompetition], StoredCompetition]

COMPETITION_NOTICE = "competition"
"""It names a competition that has a new version."""

_decode_round = msgspec.json.Decoder(Round).decode


class CompetitionRepository:
    def __init__(self, database: Database, store: LiveStore, clock: Clock) -> None:
        self._database = database
        self._engine = database.engine
        self._store = store
        self.clock = clock
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    # Reading

    async def exists(self, competition_id: str) -> bool:
        async with self._engine.connect() as sql:
            return bool(await sql.scalar(select(exists().where(competitions.c.id == competition_id))))

    async def version(self, competition_id: str) -> int:
        async with self._engine.connect() as sql:
            return int((await _row(sql, competition_id)).version)

    async def get(self, competition_id: str) -> StoredCompetition:
        """A change may land between the reads. In this order its version is then too low, which no write accepts,
        and each player in a round is among the entrants.
        """
        async with self._engine.connect() as sql:
            row = await _row(sql, competition_id)
            contents = await sql.scalars(
                select(rounds.c.content)
                .where(rounds.c.competition_id == competition_id)
                .order_by(rounds.c.number)
            )
            entered = await sql.execute(select(entrants).where(entrants.c.competition_id == competition_id))
        return replace(
            msgspec.convert(dict(zip(map(str, row._fields), row, strict=True)), StoredCompetition),
            rounds=tuple(map(_decode_round, contents)),
            entrants={entrant.player_id: EntrantStatus(entrant.status) for entrant in entered},
        )

    async def id_by_code(self, code: str) -> str | None:
        async with self._engine.connect() as sql:
            found: str | None = await sql.scalar(
                select(competitions.c.id).where(competitions.c.invite_code == code)
            )
        return found

    async def of_player(
        self, player_id: str, after: tuple[int, str] | None = None, limit: int | None = None
    ) -> list[tuple[int, str]]:
        """When each that they organise or have entered was created, and its id. The newest is first."""
        key = competitions.c.created_at, competitions.c.id
        found = select(*key).where(_involves(player_id)).order_by(*(column.desc() for column in key))
        if after:
            found = found.where(tuple_(*key) < tuple_(*after, types=[column.type for column in key]))
        async with self._engine.connect() as sql:
            return [(row.created_at, row.id) for row in await sql.execute(found.limit(limit))]

    async def count_unfinished(self, organiser_id: str) -> int:
        theirs = (
            competitions.c.organiser_id == organiser_id,
            competitions.c.status != CompetitionStatus.FINISHED.value,
        )
        async with self._engine.connect() as sql:
            return (await sql.execute(select(func.count()).where(*theirs))).scalar_one()

    async def players(self, player_ids: Collection[str]) -> dict[str, AnyRow]:
        """No name is stored with a competition, so a rename or a deletion shows at once."""
        async with self._engine.connect() as sql:
            rows = await sql.execute(
                select(*players.c["id", "name", "automated"]).where(players.c.id.in_(player_ids))
            )
        return {row.id: row for row in rows}

    # Writing

    async def add(self, competition: StoredCompetition) -> None:
        async with self._engine.begin() as sql:
            await sql.execute(
                competitions.insert(), _columns(competition) | {"due_at": competition.starts_at}
            )

    async def change(
        self, competition_id: str, apply: Change, due: Callable[[StoredCompetition], bool] = lambda _: True
    ) -> StoredCompetition:
        """`apply` runs again if another writer got there first. `due` says whether the runner must see the outcome."""
        async with self._turns.setdefault(competition_id, asyncio.Lock()):
            while True:
                before = await self.get(competition_id)
                after = apply(before)
                if stored := await self.commit(before, after, due=due(after)):
                    return stored

    async def commit(
        self, before: StoredCompetition, after: StoredCompetition, *, due: bool = True
    ) -> StoredCompetition | None:
        """None if `before` is no longer the latest version."""
        if after == before:
            return before
        after = replace(after, version=before.version + 1)
        values = _columns(after) | ({"due_at": self.clock()} if due else {})
        async with self._engine.begin() as sql:
            if not (await sql.execute(competitions.update().where(_is_at(before)), values)).rowcount:
                return None
            await self._write_entrants(sql, before, after)
            await self._write_rounds(sql, before, after)
        with suppress(StoreUnavailableError):  # every waiter reads again when the store is back
            await self._store.announce(f"{COMPETITION_NOTICE} {after.id}")
        return after

    async def _write_entrants(
        self, sql: AsyncConnection, before: StoredCompetition, after: StoredCompetition
    ) -> None:
        for player_id, _ in before.entrants.items() - after.entrants.items():
            await sql.execute(entrants.delete().filter_by(competition_id=after.id, player_id=player_id))
        for player_id, status in after.entrants.items() - before.entrants.items():
            row = {"competition_id": after.id, "player_id": player_id, "status": status.value}
            await sql.execute(entrants.insert(), row)

    async def _write_rounds(
        self, sql: AsyncConnection, before: StoredCompetition, after: StoredCompetition
    ) -> None:
        for index, round_ in enumerate(after.rounds):
            if before.rounds[index : index + 1] != (round_,):
                content = {"content": msgspec.json.encode(round_).decode()}
                insert = self._database.insert(rounds).values(
                    competition_id=after.id, number=round_.number, **content
                )
                await sql.execute(
                    insert.on_conflict_do_update(index_elements=list(rounds.primary_key), set_=content)
                )

    # The runner's queue

    async def claim_due(self, until: int, limit: int) -> list[str]:
        """Each is moved to `until`, when another process takes it if this one has died."""
        is_due = competitions.c.due_at <= self.clock()
        async with self._engine.connect() as sql:
            due = list(
                await sql.scalars(
                    select(competitions.c.id).where(is_due).order_by(competitions.c.due_at).limit(limit)
                )
            )
        if not due:
            return []
        claim = competitions.update().where(competitions.c.id.in_(due), is_due).values(due_at=until)
        async with self._engine.begin() as sql:
            return list(await sql.scalars(claim.returning(competitions.c.id)))

    async def postpone(self, seen: StoredCompetition, until: int | None) -> bool:
        """False if the competition has changed since it was seen."""
        async with self._engine.begin() as sql:
            return bool(
                (await sql.execute(competitions.update().where(_is_at(seen)).values(due_at=until))).rowcount
            )


async def _row(sql: AsyncConnection, competition_id: str) -> AnyRow:
    row = (await sql.execute(select(competitions).where(competitions.c.id == competition_id))).first()
    if row is None:
        raise ProblemError(Code.NOT_FOUND, "There is no such competition.")
    return row


def _columns(competition: StoredCompetition) -> dict[str, Any]:
    fields = msgspec.structs.asdict(competition)
    columns: dict[str, Any] = msgspec.to_builtins(
        {name: fields[name] for name in fields if name in competitions.c}
    )
    return columns


def _is_at(seen: StoredCompetition) -> ColumnElement[bool]:
    return (competitions.c.id == seen.id) & (competitions.c.version == seen.version)


def _involves(player_id: str) -> ColumnElement[bool]:
    entered = select(entrants.c.competition_id).where(entrants.c.player_id == player_id)
    return (competitions.c.organiser_id == player_id) | competitions.c.id.in_(entered)
