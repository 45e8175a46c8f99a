from sqlalchemy import func, select

from tests.support.api import ok, problem
from tests.support.authenticator import Authenticator, add_passkey, at_site, sign_in
from tests.support.hosted import Hosted
from tests.support.push_service import PushService
from virage_api.domain.tables import TABLES

SITE = "https://virage.example"
PERSONAL = {"tokens", "passkeys", "recovery_codes", "friend_links", "blocks", "subscriptions", "push_outbox"}


def test_deleting_a_player_erases_their_ways_in_friends_blocks_and_notifications(tmp_path, sql_url):
    async def counts():
        async with hosted.services.stores.database.engine.connect() as sql:
            tables = [table for table in TABLES if table.name in PERSONAL]
            return {table.name: await sql.scalar(select(func.count()).select_from(table)) for table in tables}

    with (
        PushService() as service,
        Hosted(tmp_path, database_url=sql_url, push_hosts=(service.host,)) as hosted,
    ):
        site, passkey = at_site(hosted.api, SITE), Authenticator(SITE)
        zoe, sam, ana = (site.new_player() for _ in range(3))
        ok(add_passkey(zoe, passkey), 201)
        code, phone = ok(zoe.post("/players/me/recovery"), 201)["code"], service.subscribe(zoe)
        for kind, other in (("friends", sam), ("blocks", ana)):
            assert zoe.put(f"/players/me/{kind}/{other.id}").is_success
            assert other.put(f"/players/me/{kind}/{zoe.id}").is_success
        sam.create(invite=[zoe.id])
        phone.next()
        assert all(hosted.run(counts()).values())

        ok(zoe.delete("/players/me"), 204)
        assert hosted.run(counts()) == dict.fromkeys(PERSONAL, 0) | {"tokens": 2}
        problem(sign_in(site, passkey), 404, "not_found")
        problem(site.post("/transfers/redeem", code=code), 404, "not_found")
