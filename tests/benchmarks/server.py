"""The cost of a move: 50 four-seat races of Mille Bornes, in turn with a card game on boardgame.io.

    python -m tests.benchmarks.server [--rounds 3] [--only redis_sockets ...]

Each figure is the median of its rounds, and each ratio the median of the rounds' own ratios. Every round starts
fresh servers. Linux only. docs/performance.md has the method.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median

from tests.support.requirements import require
from tests.support.servers import RedisServer, VirageServer, free_port

HERE = Path(__file__).parent
PEER = "boardgame_io"
HEADLINE = "redis_sockets"
"""The deployed store, on the transport that the app uses."""
OURS = (HEADLINE, "embedded_sockets", "fsync_sockets", "redis_streams", "redis_polls")
APPENDFSYNC = {"redis": "everysec", "fsync": "always"}
COMPARED = {"cpu": "server_cpu_us_per_move", "p99": "p99_ms", "memory": "rss_mb"}
MOST_SECONDS = 1800


def node(script, *arguments, **environment):
    """The JSON line that a driver prints. Its packages are installed on first use."""
    folder = (HERE / script).parent
    if not (folder / "node_modules").exists():
        install = [require("npm"), "install", "--no-package-lock", "--no-audit", "--no-fund"]
        subprocess.run(install, cwd=folder, stdout=sys.stderr, check=True)
    done = subprocess.run(
        [require("node"), HERE / script, *arguments],
        env=os.environ | {name: str(value) for name, value in environment.items()},
        stdout=subprocess.PIPE,
        check=True,
        timeout=MOST_SECONDS,
    )
    return json.loads(done.stdout)


@contextmanager
def our_server(store="redis"):
    """A fresh server, as the drivers want it described. History is in SQLite, so that its cost is counted too."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        roots, flags = {}, []
        if store in APPENDFSYNC:
            redis = stack.enter_context(RedisServer(folder, "--appendfsync", APPENDFSYNC[store]))
            roots["redis"], flags = redis.process.pid, ["--redis-url", redis.url]
        virage = stack.enter_context(VirageServer(folder, *flags))
        print(f"virage serve is process {virage.process.pid}", file=sys.stderr)  # for a profiler to attach to
        yield {"port": virage.port, "roots": roots | {"virage": virage.process.pid}}


def run_ours(side, matches, moves):
    store, delivery = side.split("_")
    with our_server(store) as target:
        load = {"matches": matches, "moves": moves, "delivery": delivery}
        return node("server_driver/speed.js", json.dumps(target | load))


def run_peer(matches, moves):
    return node("peer/drive.js", MATCHES=matches, MOVES=moves, PORT=free_port())


def medians(rounds):
    """Of each number in some results of one shape."""
    if isinstance(rounds[0], dict):
        return {key: medians([each[key] for each in rounds]) for key in rounds[0]}
    return rounds[0] if isinstance(rounds[0], str | bool) else round(median(rounds), 2)


def ratios(windows, theirs, figure):
    """One of our figures as a share of the peer's, in play and with archiving."""
    return {window: ours[figure] / theirs[figure] for window, ours in windows.items()}


def one_round(sides, matches, moves):
    result = {
        side: run_peer(matches, moves) if side == PEER else run_ours(side, matches, moves) for side in sides
    }
    if theirs := result.get(PEER):
        result["cpu_ratios"] = {
            side: ratios(result[side], theirs, COMPARED["cpu"]) for side in sides if side != PEER
        }
        if HEADLINE in sides:
            result["ratios"] = {
                name: ratios(result[HEADLINE], theirs, each) for name, each in COMPARED.items()
            }
    return result


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--matches", type=int, default=50, help="at once")
    parser.add_argument("--moves", type=int, default=200, help="to measure, for each of those")
    parser.add_argument("--only", nargs="+", choices=(PEER, *OURS), default=(PEER, *OURS))
    asked = parser.parse_args()
    rounds = [one_round(asked.only, asked.matches, asked.moves) for _ in range(asked.rounds)]
    print(json.dumps(medians(rounds) | {"rounds": asked.rounds, "cores": os.cpu_count()}))


if __name__ == "__main__":
    main()
