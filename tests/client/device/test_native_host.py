"""What a native build asks of an iPad, here played by a stand-in at the other end of a real Flet session."""

import asyncio
from pathlib import Path
from types import SimpleNamespace

import flet as ft
import flet_audio
import msgpack
import pytest
from flet.controls.base_control import BaseControl
from flet.messaging.protocol import MessageAction, configure_encode_object_for_msgpack
from flet.messaging.session import Session
from flet.pubsub.pubsub_hub import PubSubHub

from virage_client.device import Shared, Sound
from virage_client.device.host import PickedFile
from virage_client.device.native import NativeHost
from virage_client.device.sounds import wav

ENCODE = configure_encode_object_for_msgpack(BaseControl)


class Tablet:
    """It answers each call at once, save that it never finishes playing a sound."""

    def __init__(self, folder):
        self.calls, self.refused = {}, set()
        self.answers = {
            "get_application_cache_directory": str(folder),
            "share_text": {"status": "success", "raw": ""},
        }
        self._loop = asyncio.get_running_loop()
        connection = SimpleNamespace(pubsubhub=PubSubHub(), loop=self._loop, send_message=self._hear)
        self.session = Session(connection)
        self.session.attach_connection(connection)
        msgpack.packb(self.session.get_page_patch(), default=ENCODE)
        self.session.apply_page_patch({"platform": "ios", "width": 800, "height": 1000})
        self.host = NativeHost(self.session.page, ft.SharedPreferences(), {})

    def _hear(self, message):
        msgpack.packb(call := message.body, default=ENCODE)
        if message.action is MessageAction.INVOKE_METHOD:
            self.calls[call.name] = call
            answer = self.answers.get(call.name), "refused" if call.name in self.refused else None
            if call.name != "play":
                self._loop.call_soon(
                    self.session.handle_invoke_method_results, call.control_id, call.call_id, *answer
                )

    async def asked(self, name):
        async with asyncio.timeout(5):
            while name not in self.calls:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        return self.calls[name]


async def test_a_sound_is_a_wav_file_and_holds_up_no_write(tmp_path):
    tablet = Tablet(tmp_path)
    tablet.host.play(Sound.WIN)
    player = tablet.session.index[(await tablet.asked("play")).control_id]
    assert isinstance(player, flet_audio.Audio)
    assert (Path(player.src), (tmp_path / "win.wav").read_bytes()) == (tmp_path / "win.wav", wav(Sound.WIN))

    tablet.host.storage.set("note", 1)
    assert (await tablet.asked("set")).args == {"key": "virage.note", "value": "1"}


@pytest.mark.parametrize(("refused", "outcome"), [(set(), Shared.SHEET), ({"share_text"}, Shared.COPIED)])
async def test_the_share_sheet_has_a_place_and_a_refusal_copies_the_link(tmp_path, refused, outcome):
    tablet = Tablet(tmp_path)
    tablet.refused = refused
    assert await tablet.host.share_after_tap("Come", "https://virage.example/join/CODE") is outcome
    assert tablet.calls["share_text"].args["share_position_origin"] == {"x": 400, "y": 500}
    assert ("set" in tablet.calls) == (outcome is Shared.COPIED)


async def test_a_picked_file_is_read_unless_it_is_too_large(tmp_path):
    tablet = Tablet(tmp_path)
    (path := tmp_path / "match.json").write_bytes(b"{}")
    tablet.answers["pick_files"] = [{"id": 0, "name": path.name, "size": 2, "path": str(path)}]
    assert await tablet.host.pick_file_after_tap(2) == PickedFile("match.json", b"{}")
    assert await tablet.host.pick_file_after_tap(1) == PickedFile("match.json", None)

    tablet.answers["pick_files"] = []
    assert await tablet.host.pick_file_after_tap(2) is None
    tablet.refused = {"pick_files"}
    with pytest.raises(OSError, match="refused"):
        await tablet.host.pick_file_after_tap(2)
