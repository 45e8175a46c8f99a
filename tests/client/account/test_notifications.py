"""The switch against a real server, behind a network that can be broken."""

import pytest

from tests.support.devices import BareHost
from tests.support.relay import Relay
from virage_client.api import ApiError, Client
from virage_client.device import Device
from virage_client.device.listeners import Listeners
from virage_client.device.notifications import NotificationState


class LoopbackNotifier:
    permission = "granted"

    def __init__(self, service):
        self.permission_changed = Listeners()
        self.subscription = None
        self._service = service

    async def subscribe(self, public_key):
        self.subscription = self.subscription or self._service.new_device(public_key).subscription
        return self.subscription

    async def unsubscribe(self):
        self.subscription = None

    def set_badge(self, count):
        pass


@pytest.fixture
def network(pushing_server):
    with Relay(pushing_server.url) as relay:
        yield relay


@pytest.fixture
async def device(network, push_service):
    host = BareHost(network.url)
    host.notifier = LoopbackNotifier(push_service)
    device = Device(host)
    await device.sign_up("Zoé")
    async with device.api:
        yield device


async def languages(device):
    return [subscription.language for subscription in await device.api.push.subscriptions()]


async def test_the_switch_stays_off_if_the_server_was_not_told(device, network):
    network.cut()
    with pytest.raises(ApiError):
        await device.notifications.turn_on("en")
    assert device.notifications.state is NotificationState.OFF


async def test_the_switch_turns_off_with_no_network(device, network):
    await device.notifications.turn_on("en")
    network.cut()
    await device.notifications.turn_off()
    assert (device.notifications.state, device.host.notifier.subscription) == (NotificationState.OFF, None)


async def test_a_language_that_the_server_missed_is_sent_at_the_next_renewal(device, network):
    await device.notifications.turn_on("en")
    network.cut()
    await device.notifications.renew("fr")
    network.up = True
    assert await languages(device) == ["en"]
    await device.notifications.renew("fr")
    assert await languages(device) == ["fr"]


async def test_a_renewal_subscribes_nobody_who_has_not_asked(device):
    await device.notifications.renew("en")
    assert await languages(device) == []


async def test_a_failed_sign_in_leaves_the_player_and_their_notifications(device):
    await device.notifications.turn_on("en")
    zoe = device.identity
    with pytest.raises(ApiError, match="not_found"):
        await device.sign_in(lambda api: api.redeem_transfer("ABCDEFGH"))
    assert (device.identity, await languages(device)) == (zoe, ["en"])
    assert device.host.notifier.subscription


async def test_the_earlier_players_subscription_ends_even_if_the_server_cannot_be_told(device, network):
    async def sign_in_then_lose_the_network(api: Client):
        player = await api.sign_up("Léa")
        network.cut()
        return player

    await device.notifications.turn_on("en")
    await device.sign_in(sign_in_then_lose_the_network)
    assert (device.identity.name, device.host.notifier.subscription) == ("Léa", None)
