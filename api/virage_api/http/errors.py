"""Turning any exception into a problem document."""

import msgspec
import structlog
from litestar import Response
from litestar.exceptions import HTTPException

from virage_api.http.route import AnyRequest, Whole
from virage_api.problems import Code, ProblemError
from virage_api.sql.database import is_outage

PROBLEM_JSON = "application/problem+json"

log = structlog.get_logger()


def problem_response(request: AnyRequest, error: Exception) -> Response[bytes]:
    status, body, headers = _answer(request.method, error)
    return Response(body, status_code=status, media_type=PROBLEM_JSON, headers=headers)


def problem_reply(method: str, error: Exception) -> Whole:
    status, body, headers = _answer(method, error)
    pairs = [(name.encode(), value.encode()) for name, value in headers.items()]
    return Whole(status, body, PROBLEM_JSON.encode(), pairs)


def _answer(method: str, error: Exception) -> tuple[int, bytes, dict[str, str]]:
    problem = _as_problem(method, error)
    headers = dict(error.headers or {}) if isinstance(error, HTTPException) else {}
    if problem.code in (Code.RATE_LIMITED, Code.UNAVAILABLE):
        headers["Retry-After"] = str(problem.retry_after)
    if problem.code is Code.UNAUTHENTICATED:
        headers["WWW-Authenticate"] = "Bearer"
    return problem.code.status, msgspec.json.encode(problem.document()), headers


def _as_problem(method: str, error: Exception) -> ProblemError:
    if isinstance(error, ProblemError):
        return error
    if isinstance(error, HTTPException):  # from Litestar's router
        if error.status_code == Code.NOT_FOUND.status:
            return ProblemError(Code.NOT_FOUND, "There is no such route. They are all listed at /api/docs.")
        if error.status_code == Code.METHOD_NOT_ALLOWED.status:
            return ProblemError(Code.METHOD_NOT_ALLOWED, f"This route doesn't take {method}.")
        if error.status_code == Code.INVALID_REQUEST.status:
            return ProblemError(Code.INVALID_REQUEST, error.detail)
    if is_outage(error):
        log.warning("The database is not answering", cause=type(error).__name__)
        return ProblemError(
            Code.UNAVAILABLE, "The database is not answering. Matches in progress go on.", retry_after=5
        )
    log.error("A request failed", exc_info=error)
    return ProblemError(Code.INTERNAL_ERROR, "The server failed. The cause is in its log.")
