"""Ids, secrets, and the short codes that people read out to each other."""

import base64
import hashlib
import hmac
import re
import secrets
from typing import Annotated, Any, TypeAlias

from msgspec import Meta

# The same rules go to msgspec for a field, and to Litestar for a parameter.
ID_RULES: dict[str, Any] = {"pattern": "^[A-Za-z0-9_-]+$", "max_length": 64}
CODE_RULES: dict[str, Any] = {"max_length": 32, "description": "In any case, with any spaces or hyphens."}

Id: TypeAlias = Annotated[str, Meta(**ID_RULES)]
TypedCode: TypeAlias = Annotated[str, Meta(**CODE_RULES)]

CODE_LENGTH = 8
_CODE_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # without 0, O, 1, I and L, which look alike
_SEPARATORS = re.compile(r"[\s\-\u2010-\u2015]")  # phones turn hyphens into dashes
_ID_BYTES = 10


def new_id() -> str:
    return _as_id(secrets.token_bytes(_ID_BYTES))


def derived_id(secret: str, purpose: str) -> str:
    """An id on which all who know `secret` agree, and that nobody else can guess."""
    return _as_id(hmac.digest(secret.encode(), purpose.encode(), "sha256")[:_ID_BYTES])


def _as_id(raw: bytes) -> str:
    return base64.b32encode(raw).decode().lower()


def new_code(length: int = CODE_LENGTH) -> str:
    return "".join(secrets.choice(_CODE_ALPHABET) for _ in range(length))


def derived_code(text: str, length: int) -> str:
    digest = hashlib.sha256(text.encode()).digest()
    return "".join(_CODE_ALPHABET[byte % len(_CODE_ALPHABET)] for byte in digest[:length])


def read_code(typed: str) -> str:
    return _SEPARATORS.sub("", typed).upper()


def new_secret(prefix: str) -> str:
    """256 random bits. The prefix lets people and secret scanners tell what it is."""
    return f"{prefix}_{secrets.token_urlsafe(32)}"


def fingerprint(secret: str) -> str:
    """What is stored in place of a secret. A random one needs neither salt nor a slow hash."""
    return hashlib.sha256(secret.encode()).hexdigest()
