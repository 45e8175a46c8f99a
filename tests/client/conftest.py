"""Browser fixtures. Chromium lasts for a module, so keep async tests in modules that don't use it."""

import pytest

from tests.support.browser import Phones, chromium


@pytest.fixture(scope="module")
def browser(pytestconfig):
    Phones.lag_ms = pytestconfig.getoption("lag")
    with chromium() as running:
        yield running


@pytest.fixture
def phones(browser, server):
    """Opens fresh phones, at the cost of a boot each."""
    with Phones(browser, server.url) as opener:
        yield opener


@pytest.fixture(scope="module")
def booted_phone(browser, server):
    with Phones(browser, server.url) as opener:
        yield opener.open(player="Zoé", reduced_motion="reduce")


@pytest.fixture
def phone(booted_phone):
    """The module's one phone, signed in as Zoé with reduced motion, back on the home screen."""
    if booted_phone.route != "/":
        booted_phone.go("/")
    yield booted_phone
    booted_phone.check()
