"""How much forty people who open one replay slow the moves at another table. docs/history.md has the method."""

import argparse
import asyncio
import json
import multiprocessing
import statistics
import tempfile
import time

from tests.support.api import SCRAP_RACER, Api, ok, play_out, seat_players
from tests.support.servers import VirageServer

READERS = 40
TARGET = 3


def long_match(api):
    """A finished race of eight seats and five laps, whose replay nobody has opened."""
    bots = ["standard"] * 7
    players, match = seat_players(api, 8, SCRAP_RACER, bots=bots, bot_delay_ms=0, options={"laps": 5})
    match = play_out(players, match)
    ok(players[0].get("/history", player="me"))  # which waits for it to be archived
    return match


def read_replays(port, match_id, encoding, started, stop, opened):
    """Each reader opens the replay as the app does, again and again. It parses nothing, to leave the server a core."""

    async def reader():
        answers, requests = await asyncio.open_connection("127.0.0.1", port, limit=1 << 20)
        while not stop.is_set():
            for path in (match_id, f"{match_id}/frames"):
                head = (
                    f"GET /api/v1/history/{path} HTTP/1.1\r\nHost: a\r\nAccept-Encoding: {encoding}\r\n\r\n"
                )
                requests.write(head.encode())
                head = await answers.readuntil(b"\r\n\r\n")
                assert head.startswith(b"HTTP/1.1 200"), head
                await answers.readexactly(int(head.split(b"content-length: ")[1].split()[0]))
            opened.value += 1
        requests.close()

    async def crowd():
        started.set()
        await asyncio.gather(*(reader() for _ in range(READERS)))

    asyncio.run(crowd())


def time_moves(api, seconds):
    """In milliseconds, at a table where somebody moves every 10 ms."""
    times, match, end = [], {"status": None}, time.monotonic() + seconds
    while time.monotonic() < end:
        if match["status"] != "playing":
            players, match = seat_players(api, 4)
        player = players[match["to_act"]]
        seen = player.read(match)
        time.sleep(0.01)
        began = time.perf_counter()
        response = player.send(seen)
        times.append((time.perf_counter() - began) * 1000)
        match = ok(response)
    return times


def time_moves_among_readers(server, api, match, encoding, seconds):
    context = multiprocessing.get_context("spawn")
    started, stop, opened = context.Event(), context.Event(), context.Value("i")
    crowd = context.Process(
        target=read_replays, args=(server.port, match["id"], encoding, started, stop, opened), daemon=True
    )
    crowd.start()
    assert started.wait(30)
    times = time_moves(api, seconds)
    stop.set()
    crowd.join(30)
    assert crowd.exitcode == 0
    return times, opened.value


def figures(times):
    return {
        "median": statistics.median(times),
        "mean": statistics.mean(times),
        "p95": statistics.quantiles(times, n=20)[-1],
    }


def measure(server, encoding, rounds, seconds):
    api = Api.at(server.url)
    match, alone, crowded, opened = long_match(api), [], [], 0
    for _ in range(rounds):
        alone += time_moves(api, seconds)
        times, count = time_moves_among_readers(server, api, match, encoding, seconds)
        crowded, opened = crowded + times, opened + count
    alone, crowded = figures(alone), figures(crowded)
    return {
        "encoding": encoding,
        "replay_mb": round(len(api.get(f"/history/{match['id']}/frames").content) / 1e6, 1),
        "opened_a_second": round(opened / rounds / seconds),
        "alone_ms": {name: round(value, 2) for name, value in alone.items()},
        "crowded_ms": {name: round(value, 2) for name, value in crowded.items()},
        "ratio": {name: round(crowded[name] / alone[name], 2) for name in alone},
    }


def cost_of_reading(server):
    """The median time to read an ended match, over that for one in play."""
    api = Api.at(server.url)
    matches = {"ended": long_match(api), "live": seat_players(api, 8, SCRAP_RACER)[1]}
    times = {name: [] for name in matches}
    for name, match in [*matches.items()] * 300:
        began = time.perf_counter()
        api.get(f"/matches/{match['id']}").raise_for_status()
        times[name].append(time.perf_counter() - began)
    return round(statistics.median(times["ended"]) / statistics.median(times["live"]), 2)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=3)
    arguments, worst = parser.parse_args(), 0
    with tempfile.TemporaryDirectory() as folder, VirageServer(folder) as server:
        for encoding in ("gzip", "identity"):
            report = measure(server, encoding, arguments.rounds, arguments.seconds)
            print(json.dumps(report), flush=True)
            worst = max(worst, *report["ratio"].values())
        print(json.dumps({"ended_over_live_read": cost_of_reading(server)}))
    if worst >= TARGET:
        raise SystemExit(f"Moves were {worst} times slower. The target is under {TARGET}.")


if __name__ == "__main__":
    main()
