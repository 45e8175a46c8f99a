import pytest

from tests.operations.drills.audit import differences, miscounts
from tests.operations.drills.clients import MatchLog
from tests.operations.drills.run import run_drills
from tests.support.api import Api, ok, seat_players


def test_no_fault_loses_or_doubles_a_move_or_leaves_a_table_stuck(tmp_path):
    report = run_drills(tmp_path, short=True)

    assert report["failures"] == []
    replica, redis_killed, redis_paused, _ = report["faults"]
    assert replica["broken_connections"] > 0
    assert replica["streams_resumed"] > 0
    assert redis_killed["unavailable"] > 0
    assert redis_paused["unavailable"] > 0
    assert report["fail_over"]["moves"] > 0


@pytest.fixture
def honest(server):
    """A short match: its client's log and its record."""
    players, match = seat_players(Api.at(server.url))
    log = MatchLog(match["id"], match["game"], [player.id for player in players])
    for _ in range(3):
        seen = players[match["to_act"]].read(match)
        log.moves.append({"seat": seen["you"], "move": seen["legal_moves"][0]})
        match = ok(players[seen["you"]].send(seen))
    players[0].act(match, "resign")
    log.events = players[0].read(match, after=0)["events"]
    return log, ok(players[0].get(f"/history/{log.id}"))


@pytest.mark.parametrize(
    "spoil",
    [
        pytest.param(lambda log, record: record["moves"].pop(), id="a lost move"),
        pytest.param(lambda log, record: log.moves.pop(), id="a move that nobody was told of"),
        pytest.param(lambda log, record: log.events.pop(-3), id="a gap in the stream"),
        pytest.param(lambda log, record: log.events.append(log.events[-3]), id="an event sent twice"),
    ],
)
def test_the_audit_notices(honest, spoil):
    assert not list(differences(*honest))
    spoil(*honest)
    assert list(differences(*honest))


def test_the_audit_notices_a_match_that_history_miscounts(server, honest):
    log, _ = honest
    assert not list(miscounts(Api.at(server.url), [log]))
    assert list(miscounts(Api.at(server.url), [log, log]))
