"""Phones that reach their server as `localhost`, where passkeys work, and whose push service is on loopback."""

import pytest

from tests.client.account.phone_parts import push_stand_in
from tests.support.browser import Phones
from tests.support.push_service import PushService
from tests.support.servers import VirageServer


@pytest.fixture(scope="session")
def push_service():
    with PushService() as service:
        yield service


@pytest.fixture(scope="session")
def pushing_server(push_service, tmp_path_factory):
    with VirageServer(tmp_path_factory.mktemp("pushing"), "--push-hosts", push_service.host) as running:
        yield running


@pytest.fixture
def subscriptions():
    """The push service's devices that the test's phones have asked for, in order."""
    return []


@pytest.fixture
def named_phones(browser, pushing_server, push_service, subscriptions):
    url = f"http://localhost:{pushing_server.port}"
    with Phones(browser, url, push_stand_in(push_service, subscriptions)) as opener:
        yield opener
