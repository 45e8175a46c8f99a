"""The clients' own logs, compared with history. Each function yields what is wrong, in words."""

from collections import Counter, defaultdict

from tests.support.api import ok

TABLE_EVENTS = {"joined", "match_started", "resigned", "match_ended"}


def differences(log, record):
    made = [
        {"seat": move["seat"], "move": move["move"]} for move in record["moves"] if move["by"] == "player"
    ]
    if made != log.moves:
        yield f"{log.id}: history's {len(made)} moves are not the {len(log.moves)} that were acknowledged"
    happened = [event for step in (record["start"], *record["moves"]) for event in step["events"]]
    if happened != [event for event in log.events if event["type"] not in TABLE_EVENTS]:
        yield f"{log.id}: its stream and its history hold different events"
    if record["status"] != "finished":
        yield f"{log.id}: it is {record['status']}"


def miscounts(api, logs):
    """A match that was archived twice would count twice in its players' totals."""
    played = defaultdict(Counter)
    for log in logs:
        for player_id in log.player_ids:
            played[player_id][log.game] += 1
    for player_id, expected in played.items():
        games = ok(api.get(f"/players/{player_id}/stats"))["games"]
        counted = Counter({game["game"]: game["matches"] for game in games})
        if counted != expected:
            yield f"{player_id} played {dict(expected)}, and history counts {dict(counted)}"


def audit(api, logs):
    for log in logs:
        response = api.get(f"/history/{log.id}")
        yield from differences(log, ok(response)) if response.is_success else [f"{log.id}: not in history"]
    yield from miscounts(api, logs)
