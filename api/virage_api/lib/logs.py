"""One JSON object a line, or readable lines on a terminal. Libraries' logs take the same form.

No line holds a URL, a header or a body, so none holds a token, a ticket or an invite code.
"""

import logging
import sys
import time

import structlog
from structlog.typing import Processor

_REPEAT_SECONDS = 10
_MOST_REMEMBERED = 10_000
_quiet_until: dict[str, float] = {}

log = structlog.get_logger()


def cause_of(error: BaseException) -> str:
    """What the driver or the system said, without the statements and values that it may go on to quote."""
    root = getattr(error, "orig", None) or error.__cause__ or error
    said = str(root).partition("\n")[0].partition(", with args beginning")[0]
    return said or str(error).partition("\n")[0] or type(root).__name__


def is_news(subject: str, quiet_seconds: float) -> bool:
    """True at most once in so many seconds, so that a lasting fault can't flood the log."""
    now = time.monotonic()
    if now < _quiet_until.get(subject, 0):
        return False
    if len(_quiet_until) >= _MOST_REMEMBERED:
        _quiet_until.clear()
    _quiet_until[subject] = now + quiet_seconds
    return True


def warn_of(fault: str, error: BaseException) -> None:
    cause = cause_of(error)
    if is_news(fault + cause, _REPEAT_SECONDS):
        log.warning(fault, cause=cause)


def configure_logs(level: str) -> None:
    shared: list[Processor] = [structlog.stdlib.add_log_level, structlog.processors.TimeStamper(fmt="iso")]
    # The default renderer of tracebacks would print local variables.
    render: list[Processor] = (
        [structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback)]
        if sys.stderr.isatty()
        else [structlog.processors.format_exc_info, structlog.processors.JSONRenderer()]
    )
    ours = logging.getLogger("virage")
    ours.setLevel(level.upper())
    # Through `logging`, which drops a line that a full disk refuses. structlog's own writers would raise.
    structlog.configure(
        [*shared, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=lambda: ours,
    )
    handler = logging.StreamHandler()
    tidy = structlog.stdlib.ProcessorFormatter.remove_processors_meta
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(processors=[tidy, *render], foreign_pre_chain=shared)
    )
    # At lower levels, libraries log statements with their values.
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
