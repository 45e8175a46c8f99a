"""How long voiding a game's oldest rated match takes, and how long it keeps other writers waiting.

That is the worst case, since every later rating of the game may change. Prints a JSON line for each database.
"""

import argparse
import asyncio
import json
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

from sqlalchemy import func, select

from tests.benchmarks.history import fill, samples
from tests.support.servers import PostgresServer
from virage_api.domain.history.tables import matches
from virage_api.domain.ratings.rebuild import rebuild_ratings
from virage_api.domain.ratings.tables import careers
from virage_api.domain.ratings.voiding import void_match
from virage_api.storage.sql.database import Database
from virage_engine.registry import GAME_IDS


async def longest_wait(url, done):
    """Of a server that keeps writing to a career."""
    database, longest = await Database.open(url, long_statements=True), 0
    while not done.is_set():
        started = time.perf_counter()
        async with database.engine.begin() as connection:
            await connection.execute(careers.update().where(careers.c.player_id == "").values(mu=0))
        longest = max(longest, time.perf_counter() - started)
        await asyncio.sleep(0.05)
    await database.close()
    return longest


async def measure(url, count):
    database = await Database.open(url, long_statements=True)
    await fill(database, count)
    await rebuild_ratings(database, lambda *_: None)  # `fill` leaves out the weights of repeats
    of_game = matches.c.rated, matches.c.game == GAME_IDS[0]
    async with database.engine.connect() as connection:
        oldest = await connection.scalar(select(matches.c.id).where(*of_game).order_by(matches.c.ended_at))
        rated = await connection.scalar(select(func.count()).select_from(matches).where(*of_game))
    with ThreadPoolExecutor(1) as threads:
        done, started = Event(), time.perf_counter()
        waited = threads.submit(asyncio.run, longest_wait(url, done))
        try:
            await void_match(database, oldest)
        finally:
            seconds = time.perf_counter() - started
            done.set()
    await database.close()
    return {"rated_in_game": rated, "seconds": round(seconds, 1), "longest_wait": round(waited.result(), 2)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=30_000)
    count = parser.parse_args().matches
    samples()
    with tempfile.TemporaryDirectory() as folder:
        print(
            json.dumps({"sqlite": asyncio.run(measure(f"sqlite:///{Path(folder, 'db')}", count))}), flush=True
        )
    with PostgresServer() as server:
        print(json.dumps({"postgresql": asyncio.run(measure(server.new_database(), count))}))


if __name__ == "__main__":
    main()
