"""JSON Schemas from msgspec, in the form that generators and linters expect."""

import inspect
from typing import Any, TypeAlias

import msgspec

from virage_api.wire import Named

Schema: TypeAlias = dict[str, Any]

_REFERENCE = "#/components/schemas/{name}"


class Schemas:
    """Collects named schemas as types are described."""

    def __init__(self) -> None:
        self._named: dict[str, Schema] = {}
        self._unions: set[type] = set()

    def components(self) -> dict[str, Schema]:
        return dict(sorted(self._named.items()))

    def of(self, kind: Any) -> Schema:
        (schema,), named = msgspec.json.schema_components(
            [kind], schema_hook=self._union, ref_template=_REFERENCE
        )
        for name, definition in named.items():
            self._add(name, definition)
        tidied: Schema = _tidy(schema)
        return tidied

    def _union(self, kind: type) -> Schema:
        if not issubclass(kind, Named):
            raise NotImplementedError
        if kind not in self._unions:
            self._unions.add(kind)
            # msgspec can't join members that it couldn't tell apart in decoding, so a tuple lists those.
            apart = isinstance(kind.union, tuple)
            schema = {"anyOf": [self.of(member) for member in kind.union]} if apart else self.of(kind.union)
            self._add(kind.__name__, {"description": kind.__doc__, **schema} if kind.__doc__ else schema)
        return {"$ref": _REFERENCE.format(name=kind.__name__)}

    def _add(self, name: str, schema: Schema) -> None:
        tidied = _tidy(schema)
        if self._named.setdefault(name, tidied) != tidied:
            raise TypeError(f"Two different types are both called {name}.")


def _tidy(node: Any) -> Any:
    if isinstance(node, list | tuple):
        return [_tidy(item) for item in node]
    if not isinstance(node, dict):
        return node
    node = {key: _tidy(value) for key, value in node.items()}
    if "discriminator" in node and "anyOf" in node:
        node = {"oneOf": node.pop("anyOf"), **node}
    if isinstance(node.get("enum"), list) and all(isinstance(value, str) for value in node["enum"]):
        node = {"type": "string", **node}
    if isinstance(node.get("description"), str):
        node["description"] = inspect.cleandoc(node["description"])
    if node.get("required") == []:
        del node["required"]
    return node


def standalone_schema(kind: Any) -> Schema:
    """One that refers to nothing else."""
    schemas = Schemas()
    root = schemas.of(kind)
    named = schemas.components()

    def inline(node: Any) -> Any:
        if isinstance(node, list):
            return [inline(item) for item in node]
        if not isinstance(node, dict):
            return node
        target = named[node["$ref"].rpartition("/")[2]] if "$ref" in node else {}
        return {key: inline(value) for key, value in (target | node).items() if key != "$ref"}

    schema: Schema = inline(root)
    return schema
