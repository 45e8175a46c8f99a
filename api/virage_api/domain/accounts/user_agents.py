"""What a token or a passkey was used on, so that a player can tell their devices apart."""

from functools import lru_cache
from typing import NamedTuple

import ua_parser

from virage_api.lib.http.request import Connection

_LONGEST = 300


class Device(NamedTuple):
    browser: str | None
    system: str | None


def user_agent_of(request: Connection) -> str | None:
    return request.headers.get("user-agent", "")[:_LONGEST] or None


@lru_cache(maxsize=1000)
def device_of(user_agent: str | None) -> Device:
    browser, system = ua_parser.parse_user_agent(user_agent or ""), ua_parser.parse_os(user_agent or "")
    return Device(browser.family if browser else None, system.family if system else None)
