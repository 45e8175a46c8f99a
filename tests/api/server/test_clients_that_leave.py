"""A client that leaves halfway is no fault of the server's, and is neither logged nor counted as one."""

import json
import socket

from tests.support.api import Api
from tests.support.servers import VirageServer, eventually

UPGRADE = (
    "Connection: Upgrade\r\nUpgrade: websocket\r\n"
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)
HALF_A_BODY = "Content-Type: application/json\r\nContent-Length: 50\r\n\r\n{"


def test_during_a_body_or_a_sockets_handshake(tmp_path, redis_url):
    with VirageServer(tmp_path, "--redis-url", redis_url) as server:
        api = Api.at(server.url)
        match = api.new_player().create()
        for line, rest in [
            (f"GET /api/v1/matches/{match['id']}/socket", UPGRADE),
            ("POST /api/v1/players", HALF_A_BODY),
        ] * 5:
            with socket.create_connection(("127.0.0.1", server.port)) as client:
                client.sendall(f"{line} HTTP/1.1\r\nHost: localhost\r\n{rest}".encode())

        def metrics():
            return api.http.get(f"{server.url}/metrics").text

        eventually(lambda: '_count{operation="create_player",status="400"} 5' in metrics())
        eventually(lambda: "virage_waiting_clients 0.0" in metrics())
        assert 'status="5' not in metrics()
    assert {json.loads(line)["level"] for line in server.log().splitlines()[1:]} == {"info"}
