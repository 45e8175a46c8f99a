"""A backup, a restore and a move carry what keeps a player, and what calls them back."""

import asyncio

import pytest

from tests.support.api import ok
from tests.support.authenticator import Authenticator, add_passkey, at_site, sign_in
from tests.support.hosted import Hosted
from tests.support.push_service import PushService
from virage_api.backup.copies import back_up, move, restore
from virage_api.settings import Settings

SITE = "https://virage.example"
DAY = 24 * 3600
LISTS = [
    f"/players/me/{name}" for name in ("friends", "blocks", "passkeys", "recovery", "subscriptions", "tokens")
]


@pytest.mark.parametrize("way", ["restore", "move"])
def test_it_all_goes_on_at_the_other_server(tmp_path, redis_url, postgres_url, way):
    old, new = tmp_path / "old", Settings(tmp_path / "new", redis_url, postgres_url)
    with PushService() as service:
        with Hosted(old, push_hosts=(service.host,)) as hosted:
            zoe, sam, ana = (at_site(hosted.api, SITE).new_player() for _ in range(3))
            passkey, phone, program = (
                Authenticator(SITE),
                service.subscribe(sam),
                sam.with_token(scope="play"),
            )
            ok(add_passkey(sam, passkey), 201)
            code = ok(sam.post("/players/me/recovery"), 201)["code"]
            ok(sam.put(f"/players/me/friends/{zoe.id}"))
            ok(sam.put(f"/players/me/blocks/{ana.id}"), 204)
            over = zoe.act(zoe.create(), "leave")
            ok(zoe.get("/history"))
            match = sam.join(zoe.create(options={"first_seat": 1}, turn_seconds=DAY))
            hosted.advance(3)
            assert phone.next()["type"] == "your_turn"
            ana.create(invite=[sam.id])
            offer = zoe.create(invite=[sam.id])
            assert phone.next()["type"] == "invited"
            hosted.until_sent()
            before = [ok(sam.get(path)) for path in (*LISTS, "/push-key")]

        stores = {"redis_url": redis_url, "database_url": postgres_url, "push_hosts": (service.host,)}
        with Hosted(new.data_dir, **stores) as unused:
            ok(unused.api.get("/push-key"))
        if way == "move":
            asyncio.run(move(old, new))
        else:
            asyncio.run(back_up(Settings(old), tmp_path / "backup"))
            asyncio.run(restore(tmp_path / "backup", new))

        with Hosted(new.data_dir, **stores) as hosted:
            site = at_site(hosted.api, SITE)
            assert [ok(sam.via(site).get(path)) for path in (*LISTS, "/push-key")] == before
            assert [each["id"] for each in ok(sam.via(site).get("/matches", scope="offered"))["items"]] == [
                offer["id"]
            ]
            assert ok(site.get(f"/invites/{over['invite_code']}", ended="true"))["match_id"] == over["id"]
            assert (
                ok(sign_in(site, passkey), 201)["id"]
                == ok(site.post("/transfers/redeem", code=code), 201)["id"]
            )
            assert program.via(site).delete("/players/me").status_code == 403
            hosted.advance(DAY - 3600)
            assert [(told := phone.next())["type"], told["match_id"]] == ["deadline", match["id"]]
