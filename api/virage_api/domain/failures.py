"""What a client is told when something goes wrong, over HTTP or over a socket."""

import structlog

from virage_api.lib.logs import warn_of
from virage_api.lib.problems import Code, ProblemError, StoreUnavailableError
from virage_api.storage.sql.database import is_outage

log = structlog.get_logger()


def as_problem(error: Exception) -> ProblemError:
    """An unexpected error is logged, and its client learns nothing of its cause."""
    if isinstance(error, StoreUnavailableError):
        warn_of("The live store failed", error)
    if isinstance(error, ProblemError):
        return error
    if is_outage(error):
        warn_of("The database is not answering", error)
        detail = "The database is not answering. Matches in progress go on."
        return ProblemError(Code.UNAVAILABLE, detail, retry_after=5)
    log.error("A request failed", exc_info=error)
    return ProblemError(Code.INTERNAL_ERROR, "The server failed. The cause is in its log.")
