"""Browser fixtures. Chromium lasts for a module, so keep async tests in modules that don't use it."""

import pytest

from tests.support.browser import NO_WEBGL, Phones, chromium

ROOMY_HEAP = "--js-flags=--min-semi-space-size=64 --max-semi-space-size=64 --initial-old-space-size=512"
"""In megabytes. A test's page is gone before collecting its garbage would pay."""


@pytest.fixture(scope="module")
def browser(pytestconfig):
    Phones.lag_ms = pytestconfig.getoption("lag")
    with chromium([*NO_WEBGL, ROOMY_HEAP]) as running:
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
    booted_phone.settle()
    if booted_phone.route != "/":
        booted_phone.go("/")
    yield booted_phone
    booted_phone.check()
