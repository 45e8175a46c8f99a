"""Posting one message to a push service (RFC 8030), encrypted for its device (RFC 8291)."""

import asyncio
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from functools import cached_property
from typing import NamedTuple

import http_ece
import httpx
from cryptography.hazmat.primitives.asymmetric.ec import SECP256R1, generate_private_key

from virage_api.domain.notifications.keys import PushKeys
from virage_api.domain.notifications.outbox import Device
from virage_api.lib.codes import derived_id

ANSWER_SECONDS = 10


class Answer(NamedTuple):
    status: int
    """0 if none came."""
    retry_after_seconds: float | None = None


class WebPush:
    def __init__(self, keys: PushKeys) -> None:
        self._keys = keys
        self._opened = False

    @cached_property
    def _http(self) -> httpx.AsyncClient:
        """Made when first needed, since it loads the certificates."""
        self._opened = True
        return httpx.AsyncClient(follow_redirects=False, timeout=ANSWER_SECONDS)

    async def post(self, device: Device, message: bytes, subject: str, lifetime_seconds: int) -> Answer:
        """A message replaces any with the same `subject` that the service has yet to deliver."""
        url = httpx.URL(device.endpoint)
        service = f"{url.scheme}://{url.netloc.decode()}"
        headers = {
            "Authorization": await self._keys.authorization(service, f"https://{device.host}"),
            "Content-Encoding": "aes128gcm",
            "Content-Type": "application/octet-stream",
            "TTL": str(lifetime_seconds),
            "Topic": derived_id(
                device.id, subject
            ),  # the service can read it, and a match's id lets anyone watch
            "Urgency": "high",
        }
        body = http_ece.encrypt(
            message, private_key=generate_private_key(SECP256R1()), dh=device.p256dh, auth_secret=device.auth
        )
        try:
            # The answer's body is never read, so its size doesn't matter.
            async with (
                asyncio.timeout(ANSWER_SECONDS),
                self._http.stream("POST", url, headers=headers, content=body) as answer,
            ):
                return Answer(answer.status_code, _seconds(answer.headers.get("retry-after", "")))
        except (httpx.HTTPError, TimeoutError):
            return Answer(0)

    async def close(self) -> None:
        if self._opened:
            await self._http.aclose()


def _seconds(retry_after: str) -> float | None:
    """It is a number of seconds, or a date."""
    if retry_after.isdecimal():
        return float(retry_after)
    with suppress(ValueError, OverflowError):
        return parsedate_to_datetime(retry_after).timestamp() - time.time()
    return None
