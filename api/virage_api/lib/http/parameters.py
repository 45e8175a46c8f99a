"""The path and query parameters that several domains take, and a way to list a handler's."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from types import NoneType
from typing import Annotated, Any, TypeAlias, get_args

from litestar.enums import ParamType
from litestar.handlers import BaseRouteHandler
from litestar.params import ParameterKwarg, PathParameter, QueryParameter
from litestar.typing import FieldDefinition

from virage_api.lib.codes import ID_RULES

MAX_WAIT_SECONDS = 30
DEFAULT_PAGE_SIZE = 20

PathId: TypeAlias = Annotated[str, PathParameter(**ID_RULES)]
Cursor: TypeAlias = Annotated[
    str | None, QueryParameter(max_length=200, description="The `next_cursor` of the page before.")
]
PageSize: TypeAlias = Annotated[int, QueryParameter(ge=1, le=100, description="The most items to give.")]
Wait: TypeAlias = Annotated[
    float,
    QueryParameter(ge=0, le=MAX_WAIT_SECONDS, description="Hold the answer this many seconds for news."),
]


@dataclass(frozen=True, slots=True)
class Parameter:
    name: str
    """As a client writes it."""
    place: ParamType
    kind: Any
    """Without the None that stands for leaving it out."""
    default: Any
    rules: ParameterKwarg

    @classmethod
    def of(cls, field: FieldDefinition) -> "Parameter | None":
        """None for any other argument of a handler."""
        rules = field.kwarg_definition
        if not isinstance(rules, ParameterKwarg):
            return None
        kinds = get_args(field.annotation) if field.is_optional else [field.annotation]
        (kind,) = (kind for kind in kinds if kind is not NoneType)
        return cls(
            rules.name or field.name,
            rules.param_type,
            kind,
            field.default if field.has_default else None,
            rules,
        )


@cache
def parameters_of(handler: BaseRouteHandler) -> Mapping[str, Parameter]:
    """Those of a handler and of its dependencies, by the name of the argument."""
    providers = handler.resolve_dependencies()

    def found_in(fields: Mapping[str, FieldDefinition]) -> Iterator[tuple[str, Parameter]]:
        for name, field in fields.items():
            if name in providers:
                yield from found_in(providers[name].parsed_fn_signature.parameters)
            elif parameter := Parameter.of(field):
                yield name, parameter

    return dict(found_in(handler.parsed_fn_signature.parameters))
