"""Reading a store's URL as people paste it, and keeping its password out of messages."""

import re
from urllib.parse import quote

# It may come in quotes, or inside the line that a provider shows: `psql '...'`, `redis-cli -u ...`, `NAME=...`.
_PASTED = re.compile(
    r"""(?P<before>.*?)(?P<quote>["']?)(?:jdbc:)?(?P<scheme>[a-z]+)(?:\+\w+)?://(?P<rest>.*)(?P=quote)""",
    re.IGNORECASE | re.DOTALL,
)
_TEXT_PARAMETER = re.compile(r"[?&](?:user|username|password|options|ssl\w+|\w+_name)=[^&]*")
_HOST = r"(?:[\w.%-]*|\[[\w:.%]+\])(?::\d{0,5})?"
_AFTER_PASSWORD = re.compile(rf"{_HOST}(?:,{_HOST})*(?:[/?].*)?")
_STRAY_PERCENT = re.compile(r"%(?![0-9a-fA-F]{2})")


def read_url(pasted: str) -> str | None:
    """With its user and password percent-encoded, or None if it has no URL's shape.

    Generated passwords hold `/`, `#`, `?` and `@`. A driver would cut one there, and quote the piece in an error.
    """
    found = _PASTED.fullmatch(pasted.strip())
    if found is None:
        return None
    scheme, rest = found["scheme"].lower(), found["rest"]
    if scheme == "sqlite":
        return f"sqlite://{rest}"
    at = _TEXT_PARAMETER.sub(lambda parameter: " " * len(parameter[0]), rest).rfind("@")
    login, place = _STRAY_PERCENT.sub("%25", rest[: max(at, 0)]), rest[at + 1 :]
    if not _AFTER_PASSWORD.fullmatch(place):
        return None
    encoded = ":".join(quote(part, safe="%") for part in login.split(":", 1))
    return f"{scheme}://{encoded}{'@' if login else ''}{place}"


def without_password(message: str, url: str) -> str:
    """A `password=` parameter ends at its first `&`, so a driver may quote the rest as an unknown parameter."""
    for piece in filter(None, re.split(r"[&=#@]", url.partition("password=")[2])):
        message = re.sub(rf"""(["']){re.escape(piece)}\1""", "***", message)
    return message
