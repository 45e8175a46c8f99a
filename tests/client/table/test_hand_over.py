"""The hand-over sheet in a real Flet session with no screen, on a clock that the test works."""

import asyncio
from dataclasses import fields
from types import SimpleNamespace

import flet as ft
import msgpack
import pytest
from flet.components.component import Component
from flet.controls.base_control import BaseControl
from flet.messaging.protocol import configure_encode_object_for_msgpack
from flet.messaging.session import Session
from flet.pubsub.pubsub_hub import PubSubHub

from tests.client.table.test_playback import settle
from tests.support.devices import bare_device
from virage_client.app.context import App, AppContext
from virage_client.features.table.sheets import HandOverSheet
from virage_client.ui import hooks


def walk(control):
    if isinstance(control, Component):
        yield from walk(control._b)
    elif isinstance(control, list):
        for each in control:
            yield from walk(each)
    elif isinstance(control, BaseControl):
        yield control
        for field in fields(control):
            if field.name in ("content", "controls"):
                yield from walk(getattr(control, field.name))


@pytest.fixture
def waits(monkeypatch):
    started = []

    def sleep(seconds):
        started.append(asyncio.Future())
        return started[-1]

    monkeypatch.setattr(hooks, "asyncio", SimpleNamespace(sleep=sleep))
    return started


async def test_the_hand_over_buttons_work_only_once_the_tapping_has_stopped_and_does_not_take_back(waits):
    app, encode = (
        App(bare_device(None), "/", lambda route: None),
        configure_encode_object_for_msgpack(BaseControl),
    )
    connection = SimpleNamespace(
        pubsubhub=PubSubHub(), send_message=lambda message: msgpack.packb(message.body, default=encode)
    )
    session = Session(connection)
    session.attach_connection(connection)
    msgpack.packb(session.get_page_patch(), default=encode)
    page = session.page
    page.data = app.navigation.sheets

    def drawn(kind):
        return [control for control in walk(page.views[0].controls) if isinstance(control, kind)]

    def live_buttons():
        return [each.label for each in drawn(ft.Semantics) if each.button and not each.disabled]

    page.render(ft.component(lambda: AppContext(app, lambda: HandOverSheet(None, "Léo"))))
    await settle()
    for surface in (0, 1):  # Beside the sheet, and on it.
        drawn(ft.GestureDetector)[surface].on_tap()
        await settle()
    assert ([wait.cancelled() for wait in waits], live_buttons()) == ([True, True, False], [])

    waits[-1].set_result(None)
    await settle()
    assert (live_buttons(), len(app.navigation.sheets)) == (["Home", "I am Léo"], 0)
    session.close()
    await app.api.close()
