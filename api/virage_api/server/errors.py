"""Turning any exception into a problem document. Litestar's own plugin swaps `title` and `detail`, and skips 500s."""

from typing import Any

from litestar import Response
from litestar.enums import ParamType
from litestar.exceptions import HTTPException, ValidationException
from litestar.types import Scope

from virage_api.domain.failures import as_problem
from virage_api.lib.decoding import MAX_JSON_BYTES, invalid_field
from virage_api.lib.http.parameters import parameters_of
from virage_api.lib.http.request import Connection
from virage_api.lib.problems import PROBLEM_JSON, Code, Problem, ProblemError, invalid, too_large


def problem_response(request: Connection, error: Exception) -> Response[Problem]:
    problem = problem_for(request.scope, error)
    headers = dict(error.headers or {}) if isinstance(error, HTTPException) else {}
    if problem.code.is_temporary:
        headers["Retry-After"] = str(problem.retry_after)
    if problem.code is Code.UNAUTHENTICATED:
        headers["WWW-Authenticate"] = "Bearer"
    return Response(
        problem.document(), status_code=problem.code.status, media_type=PROBLEM_JSON, headers=headers
    )


def problem_for(scope: Scope, error: Exception) -> ProblemError:
    """Litestar's own refusals get our codes. Their messages may quote the URL, so they get our words too."""
    if isinstance(error, ValidationException) and isinstance(error.extra, list):
        return _bad_parameter(scope, error.extra)
    match error.status_code if isinstance(error, HTTPException) else None:
        case Code.NOT_FOUND.status:
            return ProblemError(Code.NOT_FOUND, "There is no such route. They are all listed at /api/docs.")
        case Code.METHOD_NOT_ALLOWED.status:
            return ProblemError(Code.METHOD_NOT_ALLOWED, f"This route doesn't take {scope.get('method')}.")
        case Code.TOO_LARGE.status:
            return too_large("The body", MAX_JSON_BYTES)
        case Code.INVALID_REQUEST.status:
            return invalid(getattr(error, "detail", ""))
    return as_problem(error)


def _bad_parameter(scope: Scope, faults: list[dict[str, Any]]) -> ProblemError:
    """A path that is malformed names nothing, so it is 404. A fault in the query or the headers is told first."""
    parameters = parameters_of(scope["route_handler"])
    found = [(parameters[fault["key"]], fault["message"]) for fault in faults]
    parameter, cause = min(found, key=lambda pair: pair[0].place is ParamType.PATH)
    if parameter.place is ParamType.PATH:
        return ProblemError(Code.NOT_FOUND, f"Nothing has that `{parameter.name}`.")
    return invalid_field(parameter.name, cause, parameter.kind)
