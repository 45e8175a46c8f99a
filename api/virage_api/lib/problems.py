"""Every way in which a request can fail, as RFC 9457 problem documents."""

from enum import Enum
from http import HTTPStatus
from typing import Annotated

from msgspec import Meta, Struct

PROBLEM_JSON = "application/problem+json"
_MAX_DETAIL = 400


class Code(Enum):
    """A stable code, with its HTTP status."""

    INVALID_REQUEST = "invalid_request", 400
    UNAUTHENTICATED = "unauthenticated", 401
    NOT_SEATED = "not_seated", 403
    BAD_INVITE = "bad_invite", 403
    NOT_HOST = "not_host", 403
    FORBIDDEN = "forbidden", 403
    BAD_PASSKEY = "bad_passkey", 403
    NOT_FOUND = "not_found", 404
    METHOD_NOT_ALLOWED = "method_not_allowed", 405
    REQUEST_TIMEOUT = "request_timeout", 408
    STALE_VERSION = "stale_version", 409
    NOT_YOUR_TURN = "not_your_turn", 409
    ILLEGAL_MOVE = "illegal_move", 409
    MATCH_FULL = "match_full", 409
    TAKEN = "taken", 409
    WRONG_STATUS = "wrong_status", 409
    NOT_ALONE = "not_alone", 409
    CANNOT_NUDGE = "cannot_nudge", 409
    LIMIT_REACHED = "limit_reached", 409
    KEY_REUSED = "key_reused", 409
    BLOCKED = "blocked", 409
    NO_PASSKEYS_HERE = "no_passkeys_here", 409
    TOO_LARGE = "too_large", 413
    UNSUPPORTED_MEDIA_TYPE = "unsupported_media_type", 415
    RATE_LIMITED = "rate_limited", 429
    INTERNAL_ERROR = "internal_error", 500
    UNAVAILABLE = "unavailable", 503

    def __init__(self, text: str, status: int) -> None:
        self.text = text
        self.status = status

    @property
    def is_temporary(self) -> bool:
        """Whether the same request may work later. Such a problem says when to try again."""
        return self in (Code.RATE_LIMITED, Code.UNAVAILABLE)


class Problem(Struct, omit_defaults=True):
    """Why a request failed (RFC 9457)."""

    type: str
    title: str
    status: int
    code: Annotated[
        str, Meta(description="Stable, and the field to branch on. Later releases may add codes.")
    ]
    detail: Annotated[str, Meta(description="The cause, in words.")]
    reason: Annotated[
        str | None,
        Meta(
            description="With `illegal_move`: the rule's own code. With `taken`: `seat`, unless it is a piece."
            " On a private server, `members_only` for want of a token or of the members' code."
        ),
    ] = None


class ProblemError(Exception):
    def __init__(self, code: Code, detail: str, *, reason: str | None = None, retry_after: int = 1) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.reason = reason
        self.retry_after = retry_after

    def document(self) -> Problem:
        status = HTTPStatus(self.code.status)
        return Problem("about:blank", status.phrase, status.value, self.code.text, self.detail, self.reason)


class StoreUnavailableError(ProblemError):
    """The live store didn't answer. A write may or may not have been applied."""

    def __init__(self) -> None:
        super().__init__(Code.UNAVAILABLE, "The live store is not answering. It is safe to send this again.")


def invalid(detail: str) -> ProblemError:
    """`detail` may quote the request, so it is cut short."""
    return ProblemError(Code.INVALID_REQUEST, detail[:_MAX_DETAIL])


def too_large(what: str, limit_bytes: int) -> ProblemError:
    return ProblemError(Code.TOO_LARGE, f"{what} is over the limit of {limit_bytes // 1024} KiB.")
