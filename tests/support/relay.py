"""The network between a client and a server on loopback, to be measured or broken."""

import re
import socket
import threading
from contextlib import suppress
from urllib.parse import urlsplit

_CHUNK = 1 << 18
_REQUEST_LINE = re.compile(rb"^([A-Z]+ /\S*) HTTP/1\.1\r$", re.MULTILINE)


class Relay:
    def __init__(self, server_url):
        self.target = urlsplit(server_url).port
        self.downloaded = 0
        """Bytes from the server, headers included."""
        self.up = True
        self.loses_answers = False
        """While set, a request reaches the server, and its connection breaks when the answer comes."""
        self.upgrades = "passed"
        """What becomes of a WebSocket's handshake: `passed`, `refused` with a 403, or `ignored` for good."""
        self.drops_frames = ()
        """The ways, `up` to the server and `down` from it, in which a WebSocket's frames silently vanish."""
        self.dropped = 0
        """Bytes of those frames."""
        self.handshakes = 0
        self.requests = []
        """The method and path of each request that was passed on."""
        self._sockets = set()
        self._lock = threading.Lock()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"

    @property
    def http_play(self):
        """The requests that a working socket makes needless: moves and long-polls."""
        return [request for request in self.requests if re.search("/moves$|/matches/.*[?&]wait=", request)]

    def cut(self):
        """Break every connection, and refuse new ones until `up` is set again."""
        self.up = False
        for end in list(self._sockets):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.cut()
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                threading.Thread(target=self._serve, args=self._listener.accept()[:1], daemon=True).start()

    def _serve(self, client):
        with client, suppress(OSError), socket.create_connection(("127.0.0.1", self.target)) as server:
            self._sockets |= {client, server}
            for end in (client, server):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            if self.up:
                self._carry(client, server)
            self._sockets -= {client, server}

    def _carry(self, client, server):
        websocket = b"upgrade: websocket" in client.recv(_CHUNK, socket.MSG_PEEK).lower()
        if websocket:
            self.handshakes += 1
        if websocket and self.upgrades == "refused":
            client.recv(_CHUNK)
            client.sendall(b"HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\nConnection: close\r\n\r\n")
        elif websocket and self.upgrades == "ignored":
            while client.recv(_CHUNK):
                pass
        else:
            threading.Thread(target=self._pump, args=(client, server, "up", websocket), daemon=True).start()
            self._pump(server, client, "down", websocket)

    def _pump(self, source, sink, way, websocket):
        past_handshake = False
        with suppress(OSError):
            while (data := source.recv(_CHUNK)) and not (way == "down" and self.loses_answers):
                if websocket and way in self.drops_frames:
                    kept = b"" if past_handshake else b"".join(data.partition(b"\r\n\r\n")[:2])
                    self.dropped += len(data) - len(kept)
                    data = kept
                past_handshake = True
                with self._lock:
                    if way == "down":
                        self.downloaded += len(data)
                    else:
                        self.requests += [line.decode() for line in _REQUEST_LINE.findall(data)]
                sink.sendall(data)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)
