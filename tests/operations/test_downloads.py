"""A download is whole or it fails: directly, behind the Caddyfile, and in the Python client."""

import asyncio

import httpx
import pytest

from tests.operations.caddy import CaddyServer
from tests.support.api import Api, ok, problem, seat_players
from tests.support.hosted import Hosted
from tests.support.servers import eventually
from virage_api.domain.history import export
from virage_api.lib.http import downloads
from virage_api.lib.problems import StoreUnavailableError
from virage_client.api import Client, UnreachableError
from virage_client.api.transport import HttpxTransport, Request

ENCODINGS = ["identity", "gzip", "zstd"]


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    with Hosted(tmp_path_factory.mktemp("hosted")) as running:
        yield running


@pytest.fixture(scope="module")
def ended(hosted):
    """A player and their one match."""
    (zoe, _), match = seat_players(hosted.api)
    return zoe, zoe.act(match, "resign")


@pytest.fixture(scope="module", params=["directly", "behind Caddy"])
def zoe(request, hosted, ended, tmp_path_factory):
    if request.param == "directly":
        yield ended[0]
        return
    with (
        CaddyServer(tmp_path_factory.mktemp("caddy"), [hosted.port]) as caddy,
        caddy.client("/api/v1") as http,
    ):
        yield ended[0].via(Api(http))


@pytest.fixture
def breaks_after_one_chunk(monkeypatch):
    whole = downloads.Downloads.response

    def response(self, *arguments):
        stream = whole(self, *arguments)

        async def broken(chunks):
            yield (await anext(chunks))[:-20]
            raise OSError("The disk failed.")

        stream.iterator = broken(stream.iterator)
        return stream

    monkeypatch.setattr(downloads.Downloads, "response", response)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_download_comes_whole_with_its_length(hosted, zoe, ended, encoding, monkeypatch):
    monkeypatch.setattr(downloads, "_CHUNK_BYTES", 200)
    for path in ("/history/export", f"/history/{ended[1]['id']}/frames"):
        response = zoe.request("GET", path, {"Accept-Encoding": encoding})
        assert ok(response)["id"] == ended[1]["id"]
        assert int(response.headers["content-length"]) == response.num_bytes_downloaded
        assert response.headers.get("content-encoding") == ("gzip" if encoding == "gzip" else None)
    eventually(lambda: not hosted.waiters("export"))


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("path", ["export", "export?format=csv", "{id}/frames"])
def test_a_download_that_breaks_is_seen_to_fail(zoe, ended, breaks_after_one_chunk, path, encoding):
    with pytest.raises(httpx.TransportError):
        zoe.request("GET", f"/history/{path.format(**ended[1])}", {"Accept-Encoding": encoding})


def test_a_store_that_fails_halfway_through_an_export_gives_503(zoe, monkeypatch):
    async def one_batch(*_):
        yield b"{}\n"
        raise StoreUnavailableError

    monkeypatch.setattr(export, "ndjson", one_batch)
    problem(zoe.get("/history/export"), 503, "unavailable")


def test_an_export_is_given_up_when_its_client_leaves(hosted, ended, monkeypatch):
    async def endless(*_):
        while True:
            yield b"{}\n"

    monkeypatch.setattr(export, "ndjson", endless)
    with pytest.raises(httpx.ReadTimeout):
        ended[0].request("GET", "/history/export", timeout=0.2)
    eventually(lambda: not hosted.waiters("export"))


async def test_the_python_client_reports_a_broken_export(hosted, ended, breaks_after_one_chunk):
    async with Client(hosted.url, ended[0].token) as client:
        with pytest.raises(UnreachableError):
            await client.history.export("ndjson")


@pytest.mark.parametrize("stalls", [False, True])
async def test_the_python_client_waits_for_as_long_as_a_download_goes_on(stalls):
    async def dribble(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        writer.write(b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n" % (15 + stalls))
        for _ in range(15):
            await asyncio.sleep(0.05)
            writer.write(b"x")
        await reader.read()
        writer.close()

    async with await asyncio.start_server(dribble, "127.0.0.1") as server:
        transport = HttpxTransport()
        request = Request("GET", f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/", {}, None, 0.5)
        if stalls:
            with pytest.raises(UnreachableError, match="nothing came within"):
                await transport.send(request)
        else:
            assert (await transport.send(request)).body == b"x" * 15
        await transport.close()
