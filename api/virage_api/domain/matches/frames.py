"""The frames of a match's socket. Each is a JSON object in a text frame."""

from itertools import compress
from operator import ne
from typing import TYPE_CHECKING, Annotated, Any, Self, TypeAlias

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import astuple

from virage_api.domain.games.moves import SentMove
from virage_api.domain.games.parts import for_each_game
from virage_api.domain.matches.schemas import Match, SeenVersion
from virage_api.lib.json_schema import Alternatives
from virage_api.lib.problems import Problem, ProblemError

FrameId: TypeAlias = Annotated[int, Meta(ge=0, le=2**53 - 1)] | Annotated[str, Meta(max_length=64)]

_IN_EVERY_UPDATE = ("version", "events")

if TYPE_CHECKING:
    MatchChanges: TypeAlias = dict[str, Any]
else:
    MatchChanges = msgspec.defstruct(
        "MatchChanges",
        [
            (field.name, field.type) if field.name in _IN_EVERY_UPDATE else (field.name, field.type, UNSET)
            for field in msgspec.structs.fields(Match)
            if field.name not in ("id", "game")
        ],
        namespace={"__doc__": "`version`, `events`, and each other field of the Match that has changed."},
        kw_only=True,
    )


class MatchFrame(Struct, tag_field="type", tag="match"):
    """The whole match. It is the first frame, and comes again if the server goes back to an earlier version."""

    match: Match


class UpdateFrame(Struct, tag_field="type", tag="update"):
    """Lay `match` over the last Match, to get what `GET` would give."""

    match: MatchChanges

    @classmethod
    def between(cls, old: Match, new: Match) -> Self:
        changed = compress(Match.__struct_fields__, map(ne, astuple(old), astuple(new)))
        return cls({name: getattr(new, name) for name in (*_IN_EVERY_UPDATE, *changed)})


class MoveFrame(Struct, tag_field="type", tag="move", forbid_unknown_fields=True):
    """A move, as safe to repeat as the `POST`. Its answer has the same `id`, which the client chooses."""

    id: FrameId
    version: SeenVersion
    move: SentMove


class AckFrame(Struct, tag_field="type", tag="ack"):
    """The move is stored, as this version. The update that holds it has been sent."""

    id: FrameId
    version: int


class ProblemFrame(Struct, tag_field="type", tag="problem"):
    """A refusal. `id` is null if the frame's couldn't be read, or if the socket itself is refused and then closed."""

    id: FrameId | None
    problem: Problem
    retry_after: Annotated[int, Meta(description="Seconds to wait before sending it again.")] | UnsetType = (
        UNSET
    )

    @classmethod
    def of(cls, error: ProblemError, frame_id: FrameId | None = None) -> Self:
        return cls(frame_id, error.document(), error.retry_after if error.code.is_temporary else UNSET)


class HeartbeatFrame(Struct, tag_field="type", tag="heartbeat"):
    """Sent every 10 s, since a browser can't see a WebSocket's pings."""


SERVER_FRAME = Alternatives.named(
    "ServerFrame",
    map(for_each_game, (MatchFrame, UpdateFrame, AckFrame, ProblemFrame, HeartbeatFrame)),
    "What the server sends on a match's socket. Ignore a `type` that you don't know.",
)
