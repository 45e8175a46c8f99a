"""A server or its Redis is away for longer than a turn's clock, and the turn is still the player's."""

import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from tests.support.api import Api, seat_players
from tests.support.servers import RedisServer, VirageServer, eventually

CLOCK_SECONDS = 5


def pause(server):
    server.process.send_signal(signal.SIGSTOP)
    return lambda: server.process.send_signal(signal.SIGCONT)


def stop(server):
    server.stop()
    return server.start


def kill(server):
    server.kill()
    return server.start


def first_change(api, match):
    eventually(lambda: api.get("/ready").is_success)
    changed = api.read(match, after=match["version"], wait=20)
    assert changed["version"] > match["version"]
    return changed


def suffer(folder, fault, store, victim):
    with ExitStack() as stack:
        live = stack.enter_context(RedisServer(folder)) if store == "redis" else None
        server = stack.enter_context(VirageServer(folder, *(["--redis-url", live.url] if live else [])))
        api = Api.at(server.url)
        _, match = seat_players(api, turn_seconds=CLOCK_SECONDS)
        mend = fault(live if victim == "redis" else server)
        time.sleep(CLOCK_SECONDS + 0.5)
        mend()
        first_change(api, match)
        eventually(lambda: api.read(match, after=match["version"])["events"])
        return api.read(match, after=match["version"])["events"][0], match


def test_no_kind_of_outage_costs_a_turn_and_the_clock_then_runs_out_as_usual(tmp_path):
    """Together, since each mostly waits."""
    cases = [
        (stop, "embedded", "server"),
        (pause, "embedded", "server"),
        (kill, "redis", "server"),
        (kill, "redis", "redis"),
        (pause, "redis", "redis"),
    ]
    with ThreadPoolExecutor(len(cases)) as threads:
        running = {
            case: threads.submit(suffer, tmp_path / str(number), *case) for number, case in enumerate(cases)
        }
    for case, outcome in running.items():
        event, match = outcome.result()
        assert event["type"] == "timed_out", case
        assert event["version"] > match["version"] + 1, case  # the version in between has the later deadline


def test_one_replicas_death_is_no_outage(tmp_path, redis_url):
    flags = ["--redis-url", redis_url]
    with VirageServer(tmp_path, *flags) as dying, VirageServer(tmp_path, *flags) as other:
        _, match = seat_players(Api.at(dying.url), turn_seconds=CLOCK_SECONDS)
        dying.kill()
        assert first_change(Api.at(other.url), match)["events"][0]["type"] == "timed_out"
