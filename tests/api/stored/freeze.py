"""Stores some of everything with this release, for `test_stored_formats.py` to open with every later one.

    python -m tests.api.stored.freeze NAME

Run it when a stored format gets a new version. A file that it has made is never changed.
"""

import asyncio
import json
import sys
import tempfile
import zipfile
from pathlib import Path
from random import Random

import redis

from tests.api.played import SHORT
from tests.support.api import ok, play_out, seat_players, step
from tests.support.authenticator import Authenticator, add_passkey, at_site
from tests.support.devices import bare_device, reading
from tests.support.hosted import Hosted
from tests.support.league import new_league
from tests.support.push_service import PushService
from tests.support.servers import RedisServer
from virage_api.backup.copies import back_up
from virage_api.settings import Settings
from virage_client.api import NewMatch
from virage_client.app.preferences import Preferences
from virage_client.connection import OfflineMatches, connect
from virage_engine.registry import GAME_IDS

HERE = Path(__file__).parent
SITE = "https://virage.example"


def club(api, game, push_service):
    """Two friends who have finished a match, are in the middle of another, and wait at a third. One is in a league."""
    choose = Random(0).choice
    players, finished = seat_players(api, game=game, visibility="public", options=SHORT.get(game, {}))
    host, guest = players
    play_out(players, finished, choose)
    playing = guest.join(host.create(game))
    for _ in range(20):
        playing = step(players, playing, choose)
    host.act(playing, "reactions", reaction="hello")
    waiting = host.create(game, 3, invite=[guest.id])
    rematch = guest.act(finished, "rematch")
    for player, other in (players, players[::-1]):
        ok(player.put(f"/players/me/friends/{other.id}"))
    ok(host.put(f"/players/me/blocks/{api.new_player().id}"), 204)
    host.with_token(scope="play")
    ok(add_passkey(at_site(host, SITE), Authenticator(SITE, game.encode())), 201)
    push_service.subscribe(host, language="fr")
    record = f"/history/{finished['id']}"
    while host.get(f"{record}/analysis", wait=30).status_code != 200:
        pass
    league = new_league(api, 3, game=game, format="swiss", rounds=3, round_seconds=7 * 86_400)
    ok(league.join(host))
    league.players[host.id] = host
    voided = league.do("start")["rounds"][0]["matches"][0]
    league.finish_round()
    league.do(f"matches/{voided}/void")
    program = api.new_player("Hasty", automated=True)
    program.act(program.create(game, bots=["rookie"]), "resign")
    paths = [
        *(f"/players/{program.id}/stats", f"/leaderboards/{game}?ladder=programs"),
        *("/competitions", league.path, f"/matches/{ok(host.get(league.path))['your_match']}"),
        *(f"/matches/{match['id']}?after=0" for match in (finished, playing, waiting, rematch)),
        *(record, f"{record}/frames", f"{record}/analysis", f"/history?player={host.id}"),
        *(f"/players/{host.id}/stats", f"/players/{host.id}/ratings/{game}", f"/leaderboards/{game}"),
        *("/matches", f"/players/{host.id}", f"/invites/{waiting['invite_code']}", "/push-key"),
        *(f"/players/me/{name}" for name in ("tokens", "friends", "blocks", "passkeys", "subscriptions")),
    ]
    return {
        "tokens": [player.token for player in players],
        "playing": playing["id"],
        "league": {"path": league.path, "tokens": {each.id: each.token for each in league.players.values()}},
        "recovery_code": ok(host.post("/players/me/recovery"), 201)["code"],
        "answers": {path: ok(host.request("GET", path)) for path in paths},
        "export": host.get("/history/export").text,
    }


def redis_keys(url):
    """As the commands that make them, since a dump would tie the file to a version of Redis."""
    with redis.Redis.from_url(url, decode_responses=True, encoding="latin-1") as client:
        readers = {
            "string": lambda key: ["SET", key, client.get(key)],
            "list": lambda key: ["RPUSH", key, *client.lrange(key, 0, -1)],
            "zset": lambda key: ["ZADD", key, *_scored(client.zrange(key, 0, -1, withscores=True))],
        }
        # The database is frozen as a backup, which is paired with no live store.
        keys = sorted(
            set(client.keys()) - {"virage:1:value:pairing", *client.keys("virage:1:value:present:*")}
        )
        return [readers[client.type(key)](key) for key in keys]


def _scored(members):
    return [word for member, score in members for word in (int(score), member)]


async def device_storage():
    device, views = bare_device(), {}
    Preferences("Zoé", "fr", dark=True, sound=True).write(device.storage)
    for game in GAME_IDS:
        new = NewMatch(game, 2, bots=["standard"], bot_delay_ms=0)
        connection = connect(device, match_id := OfflineMatches(device.storage).create(new, ["Zoé"]))
        async with reading(connection) as reader:
            for moves_left in range(8, -1, -1):
                match = (await reader.until(lambda update: update.match.legal_moves)).match
                if moves_left:
                    await connection.move(match.legal_moves[0])
        views[match_id] = {"version": match.version, "to_act": match.to_act}
    return {"disk": device.host.disk, "matches": views}


def freeze(file, folder):
    with (
        PushService() as service,
        RedisServer(folder) as live,
        Hosted(folder, redis_url=live.url, push_hosts=(service.host,)) as hosted,
    ):
        server = {"clubs": [club(hosted.api, game, service) for game in GAME_IDS], "at_ms": hosted.now()}
        asyncio.run(back_up(Settings(folder, live.url), folder / "backup"))
        texts = {"server": server, "redis": redis_keys(live.url), "device": asyncio.run(device_storage())}
    with zipfile.ZipFile(file, "x", zipfile.ZIP_LZMA) as frozen:
        frozen.write(folder / "backup", "virage.sqlite3")
        for name, content in texts.items():
            frozen.writestr(f"{name}.json", json.dumps(content))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        freeze(HERE / f"{sys.argv[1]}.zip", Path(scratch))
