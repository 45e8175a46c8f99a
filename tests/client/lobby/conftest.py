import pytest

from tests.support.devices import bare_device
from virage_client.app.context import App


@pytest.fixture
async def open_app():
    """Opens apps with no screen."""
    opened = []

    async def opener(origin, name=None, disk=None):
        app = App(bare_device(origin, disk), "/", lambda route: None)
        opened.append(app)
        if name:
            await app.set_name(name)
        return app

    yield opener
    for app in opened:
        await app.api.close()
