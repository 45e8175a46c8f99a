"""A passkey's holder in software, written from the WebAuthn specification. It answers as a browser would."""

import base64
import hashlib
import json
import os

import cbor2
import httpx
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from tests.support.api import Api, ok

PRESENT_AND_VERIFIED, HAS_KEY = 0x05, 0x40


def b64(raw):
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


class Authenticator:
    """It holds one passkey. Its signatures are Ed25519's, so the same `seed` gives the same answers."""

    def __init__(self, origin, seed=None):
        self.origin = origin
        self.key = Ed25519PrivateKey.from_private_bytes(hashlib.sha256(seed or os.urandom(16)).digest())
        self.id = hashlib.sha256(self.key.public_key().public_bytes_raw()).digest()[:16]
        self.signatures = 0
        self.user = None

    def create(self, options):
        self.user = options["user"]["id"]
        cose_key = cbor2.dumps({1: 1, 3: -8, -1: 6, -2: self.key.public_key().public_bytes_raw()})
        data = (
            self._data(options["rp"]["id"], HAS_KEY)
            + bytes(16)
            + len(self.id).to_bytes(2)
            + self.id
            + cose_key
        )
        attestation = cbor2.dumps({"fmt": "none", "attStmt": {}, "authData": data})
        client = self._client_data("webauthn.create", options)
        return self._credential(clientDataJSON=b64(client), attestationObject=b64(attestation))

    def get(self, options):
        self.signatures += 1
        data, client = self._data(options["rpId"]), self._client_data("webauthn.get", options)
        signature = self.key.sign(data + hashlib.sha256(client).digest())
        return self._credential(
            clientDataJSON=b64(client),
            authenticatorData=b64(data),
            signature=b64(signature),
            userHandle=self.user,
        )

    def _data(self, site, flags=0):
        flags = bytes([PRESENT_AND_VERIFIED | flags])
        return hashlib.sha256(site.encode()).digest() + flags + self.signatures.to_bytes(4)

    def _client_data(self, kind, options):
        return json.dumps({"type": kind, "challenge": options["challenge"], "origin": self.origin}).encode()

    def _credential(self, **response):
        return {"id": b64(self.id), "rawId": b64(self.id), "type": "public-key", "response": response}


def at_site(api, origin):
    """The same player and server, as a proxy at that origin would reach them."""
    headers = {"Host": origin.partition("//")[2]}
    return api.via(
        Api(httpx.Client(base_url=api.http.base_url, headers=headers, trust_env=False, verify=False))
    )


def add_passkey(player, authenticator):
    options = ok(player.post("/players/me/passkeys/options"), 201)["options"]
    return player.post("/players/me/passkeys", credential=authenticator.create(options))


def sign_in_options(api):
    return ok(api.post("/passkeys/options"), 201)["options"]


def sign_in(api, authenticator):
    return api.post("/passkeys/sign-in", credential=authenticator.get(sign_in_options(api)))
