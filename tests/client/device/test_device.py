import io
import re
import wave
from array import array
from types import SimpleNamespace

import pytest
import segno

from tests.support.devices import bare_device
from tests.support.relay import Relay
from virage_client.api import ApiError, NewMatch
from virage_client.api.transport import Response
from virage_client.device import Identity, Sound
from virage_client.device.device import IDENTITY_KEY, server_url
from virage_client.device.qr import qr_svg
from virage_client.device.sounds import wav


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("virage.example", "https://virage.example"),
        (" HTTPS://Virage.example/join/K7QF2M9X ", "https://virage.example"),
        ("192.168.1.20:8000", "http://192.168.1.20:8000"),
        ("192.168.1.20", "https://192.168.1.20"),
        ("virage.example:443", "https://virage.example:443"),
        ("http://[::1]:8000/", "http://[::1]:8000"),
    ],
)
def test_a_server_address_is_read_as_people_type_it(typed, url):
    assert server_url(typed) == url


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "ftp://virage.example",
        "two words",
        "me:secret@virage.example",
        "a:port",
        "http://a:99999",
        "a" * 201,
    ],
)
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(ValueError, match="address"):
        server_url(typed)


async def test_a_native_app_keeps_one_player_for_each_server_that_answered(server):
    device = bare_device()
    with Relay(server.url) as another:
        async with device.api:
            await device.choose_server(server.url)
            zoe = await device.sign_up("Zoé")
            another.cut()
            with pytest.raises(ApiError):
                await device.choose_server(another.url)
            assert device.identity == zoe
            another.up = True
            await device.choose_server(another.url)
            assert device.api.token is None
            await device.choose_server(server.url)
            assert (await device.api.player()).id == zoe.id


async def test_what_anyone_may_read_still_opens_for_a_device_whose_player_was_deleted(server):
    device, told = bare_device(server.url), []
    device.signed_out.add(told.append)
    async with device.api:
        await device.sign_up("Zoé")
        match = await device.api.create_match(NewMatch("mille-bornes", 2, bots=["rookie"]))
        await device.api.delete_player()
        assert (await device.api.match(match.id)).you is None
    assert (device.identity, len(told)) == (None, 1)


async def test_a_refusal_of_an_earlier_players_token_leaves_the_new_player_alone(server):
    device = bare_device(server.url)
    async with device.api:
        await device.sign_up("Zoé")
        as_zoe = device.api
        await device.delete_player()
        lea = await device.sign_up("Léa")
        with pytest.raises(ApiError, match="unauthenticated"):
            await as_zoe.create_transfer()
    assert device.identity == lea


@pytest.mark.parametrize("body", [b"<html>Sign in to the Wi-Fi</html>", b"[]", b'{"code": "sso"}'])
async def test_a_proxys_401_does_not_cost_the_player_their_token(body):
    async def send(request):
        return Response(401, body)

    device = bare_device("http://127.0.0.1", transport=SimpleNamespace(send=send))
    device.identity = zoe = Identity("z", "Zoé", "secret")
    with pytest.raises(ApiError):
        await device.api.player()
    assert device.identity == zoe


@pytest.mark.parametrize("text", ["{", "7", '{"id": "x"}'])
def test_a_damaged_identity_is_no_identity(text):
    assert bare_device("http://127.0.0.1", {IDENTITY_KEY: text}).identity is None


@pytest.mark.parametrize(
    ("liked", "chosen"), [(["fr-CA", "en"], "fr"), (["de", "FR_fr"], "fr"), (["ja"], "en"), ([], "en")]
)
def test_the_language_is_the_devices_best_liked(liked, chosen):
    device = bare_device()
    device.host.languages = liked
    assert device.language(["en", "fr"]) == chosen


@pytest.mark.parametrize("sound", Sound)
def test_a_sound_is_a_short_wav_that_is_heard_and_does_not_click(sound):
    with wave.open(io.BytesIO(wav(sound))) as file:
        assert file.getnframes() < file.getframerate()
        samples = array("h", file.readframes(file.getnframes()))
    assert max(samples) > 2000
    assert samples[0] == samples[-1] == 0


def test_the_qr_code_draws_each_dark_square_inside_a_margin():
    link = "http://192.168.1.20:8000/join/K7QF2M9X"
    drawn = {(int(x), int(y)) for x, y in re.findall(r"M(\d+) (\d+)", qr_svg(link))}
    matrix = segno.make_qr(link, error="m").matrix
    assert drawn == {(x + 4, y + 4) for y, row in enumerate(matrix) for x, dark in enumerate(row) if dark}
