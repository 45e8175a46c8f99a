"""Has Litestar take its schemas from msgspec. Its own have no discriminator, leave requests open, and drop bounds."""

from dataclasses import dataclass, field
from typing import Annotated, Any

from litestar.openapi import spec
from litestar.plugins import OpenAPISchemaPlugin
from litestar.typing import FieldDefinition
from msgspec import Meta, Struct

from virage_api.domain.games.parts import for_each_game
from virage_api.lib.http.parameters import Parameter
from virage_api.lib.json_schema import Schema, Schemas

_BOUNDS = ("ge", "le", "min_length", "max_length", "pattern")


@dataclass
class _FinishedSchema(spec.Schema):
    finished: Schema = field(default_factory=dict)

    def to_schema(self) -> Schema:
        return self.finished


class MsgspecSchemas(OpenAPISchemaPlugin):
    def __init__(self) -> None:
        self.schemas = Schemas()

    def is_plugin_supported_field(self, field_definition: FieldDefinition) -> bool:
        is_struct = not field_definition.is_union and field_definition.is_subclass_of(Struct)
        return (
            is_struct or field_definition.is_dataclass_type or field_definition.name == "data"
        )  # a request's body may be a union

    def to_openapi_schema(self, field_definition: FieldDefinition, schema_creator: Any) -> spec.Schema:
        return _FinishedSchema(finished=self.schemas.of(for_each_game(field_definition.annotation)))


def parameter_schema(parameter: Parameter, schemas: Schemas) -> Schema:
    """Litestar's own says that an optional parameter may be null, and loses a bound of 0."""
    bounds = {name: getattr(parameter.rules, name) for name in _BOUNDS}
    schema = schemas.of(Annotated[parameter.kind, Meta(**bounds)]) | (parameter.rules.schema_extra or {})
    return schema if parameter.default is None else schema | {"default": parameter.default}
