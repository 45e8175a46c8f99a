from typing import Annotated, Any, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType

from virage_api.domain.accounts.lookalikes import Lookalike, Tag
from virage_api.domain.accounts.names import MAX_NAME, MAX_SENT
from virage_api.lib.caller import TokenScope
from virage_api.lib.clock import Time
from virage_api.lib.codes import CODE_RULES

# `clean_name` enforces the rest, which lets it say what is wrong in plain words.
Name: TypeAlias = Annotated[
    str,
    Meta(
        description="In any script, without control, unassigned or private-use characters. It is NFC-normalised and "
        "trimmed, runs of spaces become one, and invisible characters are dropped unless an emoji or a script needs "
        f"them. It must then have 1 to {MAX_NAME} characters, and not be blank.",
        examples=["Zoé"],
        extra_json_schema={"minLength": 1, "maxLength": MAX_SENT, "pattern": r"^[^\x00-\x1f\x7f-\x9f]*$"},
    ),
]
Automated: TypeAlias = Annotated[bool, Meta(description="The player says that it is a program.")]
Secret: TypeAlias = Annotated[
    str, Meta(description="Shown only this once. Send it as `Authorization: Bearer TOKEN`.")
]
Browser: TypeAlias = Annotated[str | None, Meta(description="As its `User-Agent` says, such as Firefox.")]
System: TypeAlias = Annotated[str | None, Meta(description="As its `User-Agent` says, such as Android.")]


class NewPlayer(Struct, forbid_unknown_fields=True):
    name: Name
    automated: Automated = False
    code: Annotated[
        Annotated[str, Meta(max_length=200)] | None,
        Meta(
            description="A private server's members' code. Case, accents, spaces and punctuation don't count."
        ),
    ] = None


class PlayerChanges(Struct, forbid_unknown_fields=True):
    name: Name | UnsetType = UNSET
    automated: Automated | UnsetType = UNSET


class Player(Struct):
    id: str
    name: str
    automated: Automated
    created_at: Time
    tag: Tag
    lookalike: Lookalike


class SignedInPlayer(Player):
    token: Secret


class ListedPlayer(Struct):
    """What the operator sees."""

    id: str
    name: str
    tag: str
    automated: bool
    created_at: Time
    last_seen_at: Time | None
    devices: int


class NewToken(Struct, forbid_unknown_fields=True):
    label: Name | None = None
    scope: TokenScope = TokenScope.FULL


class Token(Struct):
    id: str
    label: str | None
    created_at: Time
    current: Annotated[bool, Meta(description="It is the token of this request.")]
    scope: TokenScope
    browser: Browser
    system: System
    last_seen_at: Annotated[Time | None, Meta(description="When it last called `get_me`, to within an hour.")]


class IssuedToken(Struct):
    id: str
    label: str | None
    created_at: Time
    token: Secret
    scope: TokenScope


class TokenList(Struct):
    items: list[Token]


class Transfer(Struct):
    """A one-time code that signs another device in as this player."""

    code: str
    expires_at: Time


class Redemption(Struct, forbid_unknown_fields=True):
    code: Annotated[str, Meta(**CODE_RULES | {"max_length": 100})]


class RecoveryCode(Struct):
    code: Annotated[str, Meta(description="Shown only this once.")]
    created_at: Time


class Recovery(Struct):
    created_at: Annotated[
        Time | None, Meta(description="When your recovery code was made. Null if you have none.")
    ]


class PasskeyOptions(Struct):
    options: Annotated[
        dict[str, Any], Meta(description="In WebAuthn's JSON form. They work once, within ten minutes.")
    ]


class PasskeyAnswer(Struct, forbid_unknown_fields=True):
    credential: Annotated[dict[str, Any], Meta(description="The browser's `PublicKeyCredential`, as JSON.")]


class Passkey(Struct):
    id: str
    browser: Browser
    system: System
    created_at: Time
    last_used_at: Time | None


class PasskeyList(Struct):
    items: list[Passkey]


class Ticket(Struct):
    """Opens sockets and streams as this player, from a client that can't send a header. It is good for nothing else."""

    ticket: str
    expires_at: Time
