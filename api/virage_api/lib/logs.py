"""One JSON object a line, or readable lines on a terminal. Libraries' logs take the same form.

No line holds a URL, a header or a body, so none holds a token, a ticket or an invite code.
"""

import logging
import sys

import structlog
from structlog.typing import Processor


def configure_logs(level: str) -> None:
    shared: list[Processor] = [structlog.stdlib.add_log_level, structlog.processors.TimeStamper(fmt="iso")]
    # The default renderer of tracebacks would print local variables.
    render: list[Processor] = (
        [structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback)]
        if sys.stderr.isatty()
        else [structlog.processors.format_exc_info, structlog.processors.JSONRenderer()]
    )
    structlog.configure(
        [*shared, *render],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=structlog.WriteLoggerFactory(sys.stderr),
    )
    handler = logging.StreamHandler()
    tidy = structlog.stdlib.ProcessorFormatter.remove_processors_meta
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(processors=[tidy, *render], foreign_pre_chain=shared)
    )
    # At lower levels, libraries log statements with their values.
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
