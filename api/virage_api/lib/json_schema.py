"""JSON Schemas from msgspec's types, in the form that client generators and linters expect."""

import inspect
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Self, TypeAlias, Union

import msgspec

Schema: TypeAlias = dict[str, Any]

_REFERENCE = "#/components/schemas/{name}"


class Alternatives:
    """Stands in a type for any one of `members`.

    Unlike a union in msgspec, it can have a name in the contract, and members whose tags are the same.
    """

    members: ClassVar[Sequence[Any]]

    @staticmethod
    def named(name: str, members: Iterable[Any], description: str | None) -> type["Alternatives"]:
        return type(name, (Alternatives,), {"members": list(members), "__doc__": description})


class Unparsed(Alternatives):
    """A field of a request that is left as plain JSON, since which member it must be is known only later."""

    def __init__(self, value: Any) -> None:
        self.value = value

    @classmethod
    def wrap(cls, kind: type[Self], value: Any) -> Self:
        """msgspec's `dec_hook`."""
        return kind(value)


def union_of(kinds: Iterable[Any]) -> Any:
    return Union[*kinds]


class Schemas:
    """Describes types, and collects the named schemas that the descriptions refer to."""

    def __init__(self) -> None:
        self._named: dict[str, Schema] = {}
        self._described: set[type] = set()

    def components(self) -> dict[str, Schema]:
        return dict(sorted(self._named.items()))

    def of(self, kind: Any) -> Schema:
        (schema,), named = msgspec.json.schema_components(
            [kind], schema_hook=self._custom, ref_template=_REFERENCE
        )
        for name, definition in named.items():
            self._add(name, definition)
        tidied: Schema = _tidy(schema)
        return tidied

    def _custom(self, kind: type) -> Schema:
        if not issubclass(kind, Alternatives):
            raise NotImplementedError
        if issubclass(kind, Unparsed):
            return self._any_of(kind.members)
        if kind not in self._described:
            self._described.add(kind)
            description = {"description": kind.__doc__} if kind.__doc__ else {}
            self._add(kind.__name__, description | self._any_of(kind.members))
        return {"$ref": _REFERENCE.format(name=kind.__name__)}

    def _any_of(self, members: Sequence[Any]) -> Schema:
        """With a discriminator, if each member has a tag of its own."""
        tags = {member.__struct_config__.tag for member in members if issubclass(member, msgspec.Struct)}
        if len(tags - {None}) == len(members):
            return self.of(union_of(members))
        return {"anyOf": [self.of(member) for member in members]}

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
    """A schema with every reference replaced by its target."""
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
