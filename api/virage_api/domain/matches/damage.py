"""A match whose stored data can't be read. It is left as it is, lists go on without it, and the operator is told."""

from collections.abc import Iterator
from contextlib import contextmanager

import structlog

from virage_api.lib import metrics
from virage_api.lib.logs import cause_of, is_news
from virage_api.lib.problems import Code, ProblemError

_REPEAT_SECONDS = 3600

log = structlog.get_logger()


class DamagedMatchError(ProblemError):
    """Not a 5xx, which clients send again: this match will not come back by itself."""

    def __init__(self) -> None:
        super().__init__(Code.NOT_FOUND, "This match's stored data is damaged. The server's log names it.")


@contextmanager
def decoding(match_id: str) -> Iterator[None]:
    """Around code that does no I/O, so that any error in it is the data's."""
    try:
        yield
    except Exception as error:
        if is_news(f"damaged {match_id}", _REPEAT_SECONDS):
            metrics.DAMAGED_MATCHES.inc()
            log.error(
                "A match is damaged", match=match_id, cause=f"{type(error).__name__}: {cause_of(error)}"
            )
        raise DamagedMatchError from error
