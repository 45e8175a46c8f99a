"""Draws a board through a real Flet session with no screen, and weighs what would be sent to one."""

from contextvars import copy_context
from types import SimpleNamespace

import flet as ft
import msgpack
from flet.controls.base_control import BaseControl
from flet.messaging.protocol import configure_encode_object_for_msgpack
from flet.messaging.session import Session
from flet.pubsub.pubsub_hub import PubSubHub

from virage_client.ui.look import LookContext


class Stage:
    def __init__(self, board, scene):
        self._scene, self._sent = scene, []
        self._encode = configure_encode_object_for_msgpack(BaseControl)
        connection = SimpleNamespace(pubsubhub=PubSubHub(), send_message=self._send)
        self._session = Session(connection)
        self._context = copy_context()
        self._context.run(self._session.attach_connection, connection)
        # Flet notes what a screen has as it encodes, so even the empty page must be packed.
        msgpack.packb(self._context.run(self._session.get_page_patch), default=self._encode)

        @ft.component
        def root():
            return LookContext(board.look, lambda: board.draw(self._scene))

        self._context.run(self._session.page.render, root)

    def draw(self, scene):
        """The bytes that it takes to turn the last scene into this one."""
        self._scene = scene
        self._sent.clear()
        self._context.run(self._session.page.controls.update)
        return b"".join(self._sent)

    def _send(self, message):
        self._sent.append(msgpack.packb([message.action, message.body], default=self._encode))
