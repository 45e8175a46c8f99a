"""The network between a client and a server on loopback, to be measured or broken."""

import socket
import threading
from contextlib import suppress
from urllib.parse import urlsplit


class Relay:
    def __init__(self, server_url):
        self.target = urlsplit(server_url).port
        self.downloaded = 0
        """Bytes from the server, headers included."""
        self.up = True
        self.loses_answers = False
        """While set, a request reaches the server, and its connection breaks when the answer comes."""
        self._sockets = set()
        self._lock = threading.Lock()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"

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
                threading.Thread(target=self._pump, args=(client, server, False), daemon=True).start()
                self._pump(server, client, True)
            self._sockets -= {client, server}

    def _pump(self, source, sink, downwards):
        with suppress(OSError):
            while (data := source.recv(1 << 18)) and not (downwards and self.loses_answers):
                with self._lock:
                    self.downloaded += len(data) * downwards
                sink.sendall(data)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)
