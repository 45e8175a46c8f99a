"""What a client is told when something goes wrong, and what is logged."""

import structlog

from virage_api.lib import metrics
from virage_api.lib.logs import warn_of
from virage_api.lib.problems import Code, ProblemError, StoreUnavailableError
from virage_api.storage.sql.database import is_outage

log = structlog.get_logger()


def warn_if_outage(error: Exception) -> bool:
    """Whether the error says that a store is away."""
    if isinstance(error, StoreUnavailableError):
        warn_of("The live store failed", error)
    elif is_outage(error):
        warn_of("The database is not answering", error)
    else:
        return False
    return True


def as_problem(error: Exception) -> ProblemError:
    """An unexpected error is logged, and its client learns nothing of its cause."""
    is_away = warn_if_outage(error)
    if isinstance(error, ProblemError):
        return error
    if is_away:
        detail = "The database is not answering. Matches in progress go on."
        return ProblemError(Code.UNAVAILABLE, detail, retry_after=5)
    log.error("A request failed", exc_info=error)
    return ProblemError(Code.INTERNAL_ERROR, "The server failed. The cause is in its log.")


def log_sweep_failure(error: Exception) -> None:
    if not warn_if_outage(error):
        log.error("A sweep failed, and will be tried again", exc_info=error)


def log_job_failure(error: Exception, queue: str, match_id: str) -> None:
    """The only other problem that a job meets is a damaged match, which has been logged."""
    metrics.FAILED_JOBS.labels(queue).inc()
    if not (warn_if_outage(error) or isinstance(error, ProblemError)):
        log.error("A job failed, and will be tried again", exc_info=error, queue=queue, match=match_id)
