"""History with 10,000 and with 100,000 matches, on SQLite and PostgreSQL. Prints a JSON line for each.

Both sizes are filled first and then read in turn, so that a busy machine slows both alike.
"""

import argparse
import asyncio
import base64
import json
import statistics
import tempfile
import time
import tracemalloc
from collections import Counter, defaultdict
from contextlib import AsyncExitStack
from functools import cache, partial
from pathlib import Path
from random import Random

from msgspec.structs import replace
from sqlalchemy import text

from tests.api.played import NOON, SHORT, played
from tests.support.servers import PostgresServer
from virage_api.domain.accounts.tables import players
from virage_api.domain.history import tables as history_tables
from virage_api.domain.history.archive import SqlArchive, match_row, seat_rows
from virage_api.domain.history.browse import Selection
from virage_api.domain.history.formats import FORMAT
from virage_api.domain.history.outbox import Outbox
from virage_api.domain.history.packing import pack
from virage_api.domain.history.report import MatchReport
from virage_api.domain.history.schemas import Outcome
from virage_api.domain.history.service import History
from virage_api.domain.history.worker import zipped_replay
from virage_api.domain.matches.stored import Seat, Visibility
from virage_api.domain.ratings import tables as rating_tables
from virage_api.domain.ratings.careers import Career
from virage_api.domain.ratings.counting import add_to_totals, rate, rivalry_rows
from virage_api.domain.ratings.service import Ratings
from virage_api.domain.tables import TABLES
from virage_api.lib.clock import MINUTE
from virage_api.lib.paging import write_cursor
from virage_api.storage.sql.database import Database
from virage_engine.registry import GAME_IDS, all_games

REGULAR = "regular"
"""A player of one match in twenty, whose own history therefore grows with the whole."""
MATCHES_A_PLAYER = 10
SEEDS = 6
READS = 100
BATCH = 1000


async def pack_all(matches):
    return [(match, await pack(match, log)) for match, log in matches]


@cache
def samples():
    """For each game and number of seats: real matches, packed, and the CPU seconds that packing them took."""
    found = {}
    for game in all_games():
        for seats in game.seat_counts:
            usual = {name: getattr(game.types.options(), name) for name in SHORT.get(game.id, ())}
            matches = [played(game.id, seats, seed, **usual) for seed in range(SEEDS)]
            runs = []
            for _ in range(3):
                started = time.process_time()
                packed = asyncio.run(pack_all(matches))
                runs.append(time.process_time() - started)
            found[game.id, seats] = packed, statistics.median(runs)
    return found


def replay_report(matches):
    """The means for a replay that isn't cached."""
    started = time.process_time()
    replays = [zipped_replay(packed.log, packed.frames) for _, packed in matches]
    return {
        "cpu_ms": round((time.process_time() - started) * 1000 / len(matches)),
        "bytes": sum(size for _, size in replays) // len(matches),
        "gzip_bytes": sum(len(zipped) for zipped, _ in replays) // len(matches),
    }


def packing_report():
    return {
        f"{game}, {seats} seats": {
            "moves": sum(match.moves for match, _ in matches) // len(matches),
            "bytes": sum(len(packed.log) + len(packed.frames) for _, packed in matches) // len(matches),
            "cpu_us_a_move": round(seconds * 1e6 / sum(match.moves for match, _ in matches)),
            "replay": replay_report(matches),
        }
        for (game, seats), (matches, seconds) in samples().items()
    }


def new_id(random):
    return base64.b32encode(random.randbytes(10)).decode().lower()


def invented_matches(count, people, random):
    """The samples over again, among other players. Each game has an equal share, spread evenly over its table sizes."""
    for number in range(count):
        game = random.choice(all_games())
        match, packed = random.choice(samples()[game.id, random.choice(game.seat_counts)][0])
        ids = random.sample(people, len(match.seats))
        ids[0] = ids[0] if number % 20 else REGULAR
        seats = [Seat(player_id, picks=seat.picks) for player_id, seat in zip(ids, match.seats, strict=True)]
        if random.random() < 0.5:
            seats[1:] = [Seat(bot="standard", picks=seat.picks) for seat in seats[1:]]
        changes = {"id": new_id(random), "ended_at": NOON + number * MINUTE, "seats": tuple(seats)}
        yield replace(match, visibility=random.choice([*Visibility]), **changes), packed


def counted_seat_rows(match, report, careers):
    """Count a match in its players' careers, and give its seats' rows with their new ratings."""
    add_to_totals(report, match.result, careers)
    changes = (
        rate(report, match.result, report.ladder, careers, [1] * len(match.seats))
        if report.rated
        else [{}] * len(match.seats)
    )
    return [
        row | {name: change.get(name) for name in ("rated_at", "rating", "rating_change")}
        for row, change in zip(seat_rows(match, match.result), changes, strict=True)
    ]


async def fill(database, count):
    """The rows that archiving would write, in bulk."""
    random = Random(count)
    people = [new_id(random) for _ in range(count // MATCHES_A_PLAYER)]
    careers, rivalries, rows = (
        defaultdict(lambda: defaultdict(Career)),
        defaultdict(Counter),
        defaultdict(list),
    )

    async def flush():
        async with database.engine.begin() as connection:
            for table in TABLES:
                if batch := rows.pop(table, None):
                    await connection.execute(table.insert(), batch)

    rows[players] = [{"id": p, "name": p, "automated": False, "created_at": 0} for p in [REGULAR, *people]]
    for match, packed in invented_matches(count, people, random):
        report = MatchReport.of(match, packed.figures)
        rows[history_tables.archives].append(
            {"match_id": match.id, "format": FORMAT, "log": packed.log, "frames": packed.frames}
        )
        rows[history_tables.matches].append(match_row(match, match.result))
        rows[history_tables.seats] += counted_seat_rows(match, report, careers[match.game])
        for row in rivalry_rows(report, match.result):
            rivalries[row.pop("player_id"), row.pop("game"), row.pop("opponent_id")].update(row)
        if len(rows[history_tables.matches]) == BATCH:
            await flush()
    for game, of_game in careers.items():
        rows[rating_tables.careers] += [
            {"player_id": p, "game": game, **c.columns()} for p, c in of_game.items()
        ]
    for (player_id, game, opponent_id), counts in rivalries.items():
        rows[rating_tables.rivalries].append(
            {"player_id": player_id, "game": game, "opponent_id": opponent_id, **counts}
        )
    await flush()
    if not database.is_sqlite:  # As autovacuum soon would
        async with database.engine.begin() as connection:
            await connection.execute(text("ANALYZE"))


async def bytes_on_disk(database):
    pages = "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()"
    async with database.engine.connect() as connection:
        return await connection.scalar(
            text(pages if database.is_sqlite else "SELECT pg_database_size(current_database())")
        )


def reads(history, ratings, count):
    deep = write_cursor((NOON + count // 10 * MINUTE, "0"))
    anyone, own = Selection(viewer=REGULAR), Selection(viewer=REGULAR, player=REGULAR)
    wins = Selection(player=REGULAR, game=GAME_IDS[0], outcome=Outcome.WIN)
    return {
        "first page": partial(history.page, anyone, None, 20),
        "deep page": partial(history.page, anyone, deep, 20),
        "own deep page": partial(history.page, own, deep, 20),
        "filtered page": partial(history.page, wins, None, 20),
        "statistics": partial(ratings.statistics, REGULAR, None),
        "rating chart": partial(ratings.chart, REGULAR, GAME_IDS[0], None, None, 20),
        "leaderboard": partial(ratings.leaderboard, GAME_IDS[0], None, 20),
    }


async def cpu_clock(database):
    """This process's CPU time, with that of the one PostgreSQL process that serves it. That part needs Linux."""
    if database.is_sqlite:
        return time.process_time
    async with database.engine.connect() as connection:
        backend = Path(f"/proc/{await connection.scalar(text('SELECT pg_backend_pid()'))}/schedstat")
    return lambda: time.process_time() + int(backend.read_text().split()[0]) / 1e9


async def compare(reads, clocks):
    """On a busy machine, waiting for a core pads both wall times alike. CPU time can't flatter the ratio so."""
    wall, cpu = ([], []), ([], [])
    for _ in range(READS):
        for size, (read, clock) in enumerate(zip(reads, clocks, strict=True)):
            cpu_before, wall_before = clock(), time.perf_counter()
            await read()
            wall[size].append(time.perf_counter() - wall_before)
            cpu[size].append(clock() - cpu_before)
    return {"wall": medians(wall), "cpu": medians(cpu)}


def medians(times):
    small, large = map(statistics.median, times)
    return {"ms": [round(small * 1000, 2), round(large * 1000, 2)], "ratio": round(large / small, 2)}


async def export_memory(history, *, as_csv):
    tracemalloc.start()
    size = 0
    async for chunk in history.export(Selection(viewer=REGULAR, player=REGULAR), as_csv=as_csv):
        size += len(chunk)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return {"exported_mb": round(size / 1e6, 1), "peak_mb": round(peak / 1e6, 1)}


async def measure(urls, sizes):
    histories, ratings, clocks, report = [], [], [], {"matches": sizes, "disk_bytes_a_match": []}
    async with AsyncExitStack() as stack:
        for url, count in zip(urls, sizes, strict=True):
            database = await Database.open(url, long_statements=True)
            stack.push_async_callback(database.close)
            empty = await bytes_on_disk(database)
            await fill(database, count)
            report["disk_bytes_a_match"].append((await bytes_on_disk(database) - empty) // count)
            histories.append(History(database, SqlArchive(database, Outbox(database, {}))))
            ratings.append(Ratings(database))
            clocks.append(await cpu_clock(database))
        small, large = map(reads, histories, ratings, sizes)
        for name in small:
            report[name] = await compare((small[name], large[name]), clocks)
        for name in ("csv", "ndjson"):
            report[name] = [await export_memory(history, as_csv=name == "csv") for history in histories]
    return report


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs=2, default=[10_000, 100_000])
    sizes = parser.parse_args().sizes
    print(json.dumps({"packing": packing_report()}), flush=True)
    with tempfile.TemporaryDirectory() as folder:
        urls = [f"sqlite:///{Path(folder, name)}" for name in ("small", "large")]
        print(json.dumps({"sqlite": asyncio.run(measure(urls, sizes))}), flush=True)
    with PostgresServer() as server:
        print(json.dumps({"postgresql": asyncio.run(measure([server.new_database() for _ in sizes], sizes))}))


if __name__ == "__main__":
    main()
