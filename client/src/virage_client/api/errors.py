"""The errors that the client raises."""

from collections.abc import Iterator
from contextlib import contextmanager

from virage_engine.codec import UnknownValueError
from virage_engine.registry import UnknownGameError


class ApiError(Exception):
    """A request that failed. Branch on `code`, which is stable; `detail` names the cause in words."""

    def __init__(
        self, status: int, code: str, detail: str, reason: str | None = None, retry_after: float | None = None
    ) -> None:
        super().__init__(f"{code}: {detail}")
        self.status = status
        self.code = code
        self.detail = detail
        self.reason = reason
        """With `illegal_move`: the rule's own code."""
        self.retry_after = retry_after

    @property
    def passing(self) -> bool:
        """Whether the failure is temporary, so that the same request may succeed later."""
        return self.status in (0, 429, 502, 503, 504)

    @property
    def members_only(self) -> bool:
        """Whether a private server has refused this for want of a token, or of its members' code."""
        return self.reason == "members_only"


class UnreachableError(ApiError):
    """No answer came, so the request may or may not have been carried out."""

    def __init__(self, detail: str) -> None:
        super().__init__(0, "unreachable", detail)


@contextmanager
def understanding() -> Iterator[None]:
    """Turn a failure to decode an answer into an `ApiError`. The answer may be a proxy's or a captive portal's."""
    try:
        yield
    except (UnknownGameError, UnknownValueError) as error:
        raise ApiError(
            409, "unknown_game", f"This client lacks that game, or its latest rules: {error}"
        ) from error
    except (ValueError, LookupError, TypeError) as error:
        raise ApiError(502, "bad_answer", f"The answer is not one that this client knows: {error}") from error
