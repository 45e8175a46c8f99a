"""A push service on loopback, with the devices behind it. It checks each signature and decrypts each message.

It is written from RFC 8291 and RFC 8292, and shares neither of the libraries that the server sends with.

    with PushService() as service, VirageServer(folder, "--push-hosts", service.host) as server:
        device = service.new_device(public_key)
        player.post("/players/me/subscriptions", **device.subscription)
        message = device.next()
"""

import base64
import json
import os
import re
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.support.api import ok
from tests.support.authenticator import b64
from tests.support.servers import eventually

LARGEST_BODY = 4096
DAY_SECONDS = 24 * 3600


def unb64(text):
    return base64.urlsafe_b64decode(text + "==")


def p256(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


class Device:
    def __init__(self, endpoint, server_key):
        self.server_key = server_key
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self._point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": b64(self._point), "auth": b64(self._auth)}
        self.subscription = {"endpoint": endpoint, "expirationTime": None, "keys": keys}
        self.answers = []
        """What to answer before accepting: each a status and headers, or an event to wait for and then fail."""
        self.posts = []
        """The headers of every post, accepted or not."""
        self.messages = []
        self._read = 0

    def next(self, seconds=30):
        """The first message that this has not given yet."""
        eventually(lambda: len(self.messages) > self._read, seconds)
        self._read += 1
        return self.messages[self._read - 1]

    def decrypt(self, body):
        salt, key_end = body[:16], 21 + body[20]
        sender = body[21:key_end]
        shared = self._key.exchange(ec.ECDH(), p256(sender))
        secret = HKDF(SHA256(), 32, self._auth, b"WebPush: info\0" + self._point + sender).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        padded = AESGCM(key).decrypt(nonce, body[key_end:], None).rstrip(b"\0")
        assert padded.endswith(b"\2"), "A message is one record"
        return json.loads(padded[:-1])


class PushService:
    def __init__(self):
        self._devices = {}
        self._faults = []
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), self._handler())
        self.host = f"127.0.0.1:{self._server.server_port}"
        self.url = f"http://{self.host}"

    def new_device(self, server_key):
        """It takes messages only from the holder of that key."""
        path = f"/push/{os.urandom(8).hex()}"
        self._devices[path] = Device(self.url + path, server_key)
        return self._devices[path]

    def subscribe(self, player, **more):
        """A new device, subscribed through a `tests.support.api.Api`."""
        device = self.new_device(ok(player.get("/push-key"))["public_key"])
        device.id = ok(player.post("/players/me/subscriptions", **device.subscription, **more), 201)["id"]
        return device

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()
        assert not self._faults, self._faults

    def _receive(self, path, headers, body):
        device = self._devices[path]
        self._check_signature(headers["Authorization"], device.server_key)
        assert headers["Content-Encoding"] == "aes128gcm"
        assert int(headers["TTL"]) >= 0
        assert re.fullmatch(r"[\w-]{1,32}", headers["Topic"])
        assert len(body) <= LARGEST_BODY
        message = device.decrypt(body)
        answer = device.answers.pop(0) if device.answers else None
        device.posts.append(headers)
        if isinstance(answer, threading.Event):
            answer.wait(60)
            return 503, {}
        if answer is None:
            device.messages.append(message)
        return answer or (201, {})

    def _check_signature(self, authorization, server_key):
        token, key = re.fullmatch(r"vapid t=(.+),\s*k=(.+)", authorization).groups()
        assert key == server_key
        signed, _, signature = token.rpartition(".")
        r, s = int.from_bytes(unb64(signature)[:32]), int.from_bytes(unb64(signature)[32:])
        p256(unb64(key)).verify(encode_dss_signature(r, s), signed.encode(), ec.ECDSA(SHA256()))
        header, claims = (json.loads(unb64(part)) for part in signed.split("."))
        assert header["alg"] == "ES256"
        assert claims["aud"] == self.url
        assert claims["sub"].startswith("https://")
        assert 0 < claims["exp"] - time.time() <= DAY_SECONDS

    def _handler(self):
        service = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers["Content-Length"]))
                try:
                    status, headers = service._receive(self.path, self.headers, body)
                except Exception as fault:
                    service._faults.append(repr(fault))
                    status, headers = 400, {}
                self.send_response(status)
                for name, value in headers.items():
                    self.send_header(name, value)
                self.end_headers()

            def log_message(self, *_):
                pass

        return Handler
