"""Requests that come late, in pieces or with an `Upgrade`, and answers that are read slowly or not at all."""

import asyncio
import gc
import json
import select
import socket
import time
from http.client import HTTPResponse

import pytest
import uvicorn

from tests.support.api import seat_players, step
from tests.support.hosted import Hosted
from tests.support.servers import eventually
from virage_api.server import protocols, stalls
from virage_api.server.run import PROTOCOL_OPTIONS, bind

H2C = b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABk\r\n"
SIGN_UP = b"POST /api/v1/players HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
HEALTH = b"GET /api/v1/health HTTP/1.1\r\nHost: localhost\r\n\r\n"
SIZED = b'Content-Length: 14\r\n\r\n{"name":"Ana"}'
CHUNKED = b'Transfer-Encoding: chunked\r\n\r\n8\r\n{"name":\r\n6\r\n"Ana"}\r\n0\r\n\r\n'


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    with Hosted(tmp_path_factory.mktemp("hosted")) as running:
        yield running


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(protocols, "REQUEST_SECONDS", 0.3)


def connect(hosted):
    return socket.create_connection(("127.0.0.1", hosted.port), timeout=20)


def answer(client):
    response = HTTPResponse(client)
    response.begin()
    return response.status, json.loads(response.read())


@pytest.mark.parametrize("body", [SIZED, CHUNKED], ids=["sized", "chunked"])
@pytest.mark.parametrize("piece", [1000, 7])
def test_an_offer_of_http_2_is_declined_and_the_body_and_the_connection_are_kept(hosted, body, piece):
    request = SIGN_UP + H2C + body
    with connect(hosted) as client:
        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for _ in range(2):
            for start in range(0, len(request), piece):
                client.sendall(request[start : start + piece])
                time.sleep(0.001)
            status, player = answer(client)
            assert (status, player["name"]) == (201, "Ana")


def test_requests_that_offer_an_upgrade_may_be_pipelined_and_may_close(hosted):
    token = hosted.api.new_player().token.encode()
    rename = SIGN_UP.replace(b"POST /api/v1/players", b"PATCH /api/v1/players/me")
    closing = b"Authorization: Bearer %b\r\nConnection: close, Upgrade\r\nUpgrade: TLS/1.2\r\n" % token
    with connect(hosted) as client:
        client.sendall(SIGN_UP + H2C + SIZED + rename + closing + SIZED)
        assert client.makefile("rb").read().count(b'"name":"Ana"') == 2


@pytest.mark.parametrize("sent", [b"", b"\r\n"])
@pytest.mark.parametrize("used", [False, True])
def test_a_connection_that_asks_nothing_is_closed(hosted, impatient, sent, used):
    with connect(hosted) as client:
        if used:
            client.sendall(HEALTH)
            answer(client)
            sent += b"\r\n"
        client.sendall(sent)
        assert client.recv(1) == b""


@pytest.mark.parametrize(
    "sent",
    [b"GE", SIGN_UP, SIGN_UP + SIZED[:-3], SIGN_UP + CHUNKED[:-5], SIGN_UP + H2C + SIZED[:-3]],
    ids=range(5),
)
def test_half_a_request_is_408_and_no_fault_of_ours(hosted, impatient, sent, capsys):
    with connect(hosted) as client:
        client.sendall(HEALTH)
        answer(client)
        client.sendall(sent)
        status, document = answer(client)
        assert (status, document["code"], client.recv(1)) == (408, "request_timeout", b"")
    hosted.api.new_player()
    assert "A request failed" not in capsys.readouterr().out


@pytest.mark.parametrize("start", [b"X-Slow: ", b"Content-Length: 9000\r\n\r\n"], ids=["head", "body"])
def test_dribbling_buys_no_time(hosted, impatient, start):
    with connect(hosted) as client:
        client.sendall(SIGN_UP + start)
        eventually(lambda: select.select([client], [], [], 0)[0] or not client.send(b" "), seconds=10)
        assert answer(client)[0] == 408


@pytest.mark.parametrize("rest", [b"", b"{}"])
def test_a_connection_is_closed_after_an_answer_that_came_before_the_body(hosted, impatient, rest):
    with connect(hosted) as client:
        client.sendall(SIGN_UP.replace(b"players", b"matches") + b"Content-Length: 2\r\n\r\n")
        assert answer(client)[0] == 401
        client.sendall(rest)
        assert client.recv(1) == b""


def test_waiting_for_an_answer_is_not_being_late(hosted, impatient):
    players, match = seat_players(hosted.api)
    with players[0].stream(match) as messages, players[0].socket(match) as open_socket:
        next(messages)
        players[0].read(match, after=match["version"], wait=1)
        version = step(players, match)["version"]
        assert next(messages)["data"]["version"] == open_socket.next()["match"]["version"] == version


def test_a_connection_that_became_a_socket_keeps_nothing_of_its_request(hosted):
    def left_behind():
        gc.collect()
        kept = [each for each in gc.get_objects() if type(each) is protocols.HttpProtocol]
        return [each for each in kept if each.scope and b"upgrade" in dict(each.headers)]

    players, match = seat_players(hosted.api)
    with players[0].socket(match):
        assert left_behind() == []


async def test_a_socket_that_reads_slowly_is_not_closed_for_a_late_pong():
    async def app(scope, receive, send):
        await send({"type": "websocket.accept"})
        await send({"type": "websocket.send", "text": "x" * 1_500_000})
        await receive(), await receive()

    listener, loop = bind("127.0.0.1", 0), asyncio.get_running_loop()
    timing = {"ws_ping_interval": 0.05, "ws_ping_timeout": 0.05}
    server = uvicorn.Server(
        uvicorn.Config(app, lifespan="off", log_config=None, **timing, **PROTOCOL_OPTIONS)
    )
    listener.listen()
    serving = asyncio.create_task(server.serve([listener]))
    with socket.create_connection(listener.getsockname()) as client:
        client.sendall(
            b"GET / HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
            b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
        )
        client.setblocking(False)
        for _ in range(10):
            await loop.sock_recv(client, 10_000)
            await asyncio.sleep(0.05)
        (connection,) = server.server_state.connections
        assert not connection.transport.is_closing()
        while await loop.sock_recv(
            client, 1_000_000
        ):  # it never answers, so it is closed once it has read all
            pass
    server.should_exit = True
    await serving


class OneLargeWrite(stalls.DropsStalledReader):
    SIZE = 6_000_000

    def __init__(self, headers):
        self.scope = {"headers": headers}
        self.lost = asyncio.Event()

    def connection_made(self, transport):
        self.transport = transport
        transport.write(bytes(self.SIZE))
        transport.close()

    def connection_lost(self, exc):
        super().connection_lost(exc)
        self.lost.set()


@pytest.mark.parametrize(
    ("headers", "reads", "pause", "whole"),
    [([], 30, 0.05, True), ([], 1, 2, False), ([(b"x-forwarded-for", b"192.0.2.1")], 1, 2, True)],
    ids=["slow", "stalled", "a proxy"],
)
async def test_only_a_reader_that_takes_nothing_is_dropped(monkeypatch, headers, reads, pause, whole):
    monkeypatch.setattr(stalls, "STALL_SECONDS", 0.6)
    loop, listener, sender = asyncio.get_running_loop(), bind("127.0.0.1", 0), OneLargeWrite(headers)
    async with await loop.create_server(lambda: sender, sock=listener):
        with socket.create_connection(listener.getsockname()) as client:
            client.setblocking(False)
            received = 0
            for _ in range(reads):
                received += len(await loop.sock_recv(client, 40_000))
                await asyncio.sleep(pause)
            while data := await loop.sock_recv(client, 1_000_000):
                received += len(data)
        await sender.lost.wait()
    assert (received == sender.SIZE) == whole
