from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from virage_api.lib.clock import Time
from virage_engine.texts import Language

MAX_ENDPOINT = 2048


class NewsType(StrEnum):
    """`changed` and `friends` come only with `changes=true`."""

    INVITED = "invited"
    STARTED = "started"
    YOUR_TURN = "your_turn"
    ENDED = "ended"
    CHANGED = "changed"
    FRIENDS = "friends"


class News(Struct):
    type: NewsType
    match_id: Annotated[str | None, Meta(description="Null for `friends`, and for the first `changed`.")]


class PushKey(Struct):
    public_key: Annotated[str, Meta(description="A browser's `applicationServerKey`, in URL-safe Base64.")]


class SubscriptionKeys(Struct, forbid_unknown_fields=True):
    p256dh: Annotated[str, Meta(max_length=100, description="A P-256 public key, in Base64.")]
    auth: Annotated[str, Meta(max_length=100, description="16 bytes, in Base64.")]


class NewSubscription(Struct, forbid_unknown_fields=True, rename={"expiration_time": "expirationTime"}):
    """A browser's `PushSubscription`, as JSON."""

    endpoint: Annotated[
        str, Meta(max_length=MAX_ENDPOINT, description="At a push service that this server posts to.")
    ]
    keys: SubscriptionKeys
    expiration_time: Annotated[float | None, Meta(description="Browsers send it. It is not used.")] = None
    language: Annotated[
        Language | None, Meta(description="By default the first of these in `Accept-Language`, or else `en`.")
    ] = None


class Subscription(Struct):
    id: str
    language: Language
    created_at: Time
    current: Annotated[bool, Meta(description="The token of this request made it. It ends with its token.")]


class SubscriptionList(Struct):
    items: list[Subscription]
