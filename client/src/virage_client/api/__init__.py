"""A small typed client for Virage's API. The app uses it, as can a bot: see `docs/python-client.md`."""

from virage_client.api.client import Client
from virage_client.api.errors import ApiError, UnreachableError
from virage_client.api.events import Event, Reaction
from virage_client.api.feed import MatchFeed
from virage_client.api.models import (
    GameInfo,
    Invite,
    Match,
    MatchSummary,
    NewMatch,
    News,
    Page,
    Player,
    Seat,
    Series,
    Status,
)

__all__ = [
    "ApiError",
    "Client",
    "Event",
    "GameInfo",
    "Invite",
    "Match",
    "MatchFeed",
    "MatchSummary",
    "NewMatch",
    "News",
    "Page",
    "Player",
    "Reaction",
    "Seat",
    "Series",
    "Status",
    "UnreachableError",
]
