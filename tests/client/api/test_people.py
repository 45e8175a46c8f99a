"""The Python client's calls about friends, tables, ways in and push."""

import pytest

from tests.support.api import MILLE_BORNES
from tests.support.authenticator import Authenticator
from tests.support.hosted import Hosted
from tests.support.push_service import PushService
from virage_client.api import ApiError, Client, NewMatch, Series, friends
from virage_client.api.events import SeatEvent


@pytest.fixture(scope="module")
def service():
    with PushService() as running:
        yield running


@pytest.fixture(scope="module")
def url(tmp_path_factory, service):
    with Hosted(tmp_path_factory.mktemp("hosted"), push_hosts=(service.host,)) as hosted:
        yield f"http://localhost:{hosted.port}"


@pytest.fixture
async def people(url):
    """Each a client and its player's id."""
    async with Client(url) as zoe, Client(url) as sam, Client(url) as ana:
        yield [
            (client, (await client.sign_up(name)).id)
            for client, name in {zoe: "Zoé", sam: "Sam", ana: "Ana"}.items()
        ]


async def test_friends_come_from_every_page(people, monkeypatch):
    monkeypatch.setattr(friends, "_LARGEST_PAGE", 1)
    (zoe, zoe_id), (sam, sam_id), (_, ana_id) = people
    await sam.friends.add(zoe_id)
    assert [(await zoe.friends.add(each)).status for each in (sam_id, ana_id)] == ["friend", "sent"]
    assert {friend.name for friend in await zoe.friends.all()} == {"Sam", "Ana"}
    await zoe.friends.remove(ana_id)
    await zoe.friends.block(sam_id)
    assert (await zoe.friends.all(), [each.name for each in await zoe.friends.blocked()]) == ([], ["Sam"])
    await zoe.friends.unblock(sam_id)
    assert await zoe.friends.blocked() == []


async def test_an_invitation_is_an_offer_but_no_rematch(people):
    (zoe, zoe_id), (sam, sam_id), _ = people
    match = await zoe.create_match(NewMatch(MILLE_BORNES, 2, invite=[sam_id]))
    assert ([offer.invited_by for offer in await sam.offers()], await sam.rematch_offers()) == ([zoe_id], [])
    await sam.join(match.id)
    await sam.resign(match.id)
    assert (await zoe.rematch(match.id)).series == Series(1, [1, 0])
    assert [offer.rematch_of for offer in await sam.rematch_offers()] == [match.id]
    assert [each.id for each in await zoe.friends.recent_opponents()] == [sam_id]


async def test_a_paired_table_takes_invitations_and_frees_seats(people):
    (zoe, _), (sam, sam_id), (_, ana_id) = people
    table = [await client.pair(MILLE_BORNES, 3, 60) for client in (zoe, sam)][-1]
    assert (await sam.invite_players(table.id, [ana_id])).invited == [ana_id]
    await zoe.free_seat(table.id, 1)
    assert (await sam.match(table.id, table.version)).events[-1].body == SeatEvent(
        1, "left", sam_id, freed=True
    )


async def test_both_ways_in_adopt_a_token(url, people):
    (zoe, zoe_id), *_ = people
    phone = Authenticator(url)
    passkey = await zoe.access.add_passkey(phone.create(await zoe.access.passkey_options()))
    assert await zoe.access.recovery_code_made_at() is None
    async with Client(url) as one, Client(url) as other:
        await one.access.sign_in(phone.get(await one.access.sign_in_options()))
        await other.redeem_transfer(await one.access.create_recovery_code())
        assert (await other.player()).id == zoe_id
        await other.access.remove_passkey(passkey.id)
    assert await zoe.access.passkeys() == []
    async with Client(url, (await zoe.create_token(scope="play")).token) as program:
        with pytest.raises(ApiError, match="forbidden"):
            await program.access.create_recovery_code()


async def test_a_subscription(people, service):
    (zoe, _), (sam, sam_id), _ = people
    phone = service.new_device(await sam.push.public_key())
    subscription = await sam.push.subscribe(phone.subscription, "fr")
    assert await sam.push.subscriptions() == [subscription]
    await zoe.create_match(NewMatch(MILLE_BORNES, 2, invite=[sam_id]))
    assert phone.next()["title"] == "Zoé t’invite à jouer"
    await sam.push.unsubscribe(subscription.id)
    assert await sam.push.subscriptions() == []
