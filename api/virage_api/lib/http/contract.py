"""What a handler or a guard adds to the contract, beyond what Litestar reads from its signature.

A handler's decorator takes these, which Litestar keeps in its `opt`:

- `errors`: the codes that neither its signature nor its guards imply;
- `links`: the operations that its answer leads to;
- `media_types`: the forms of a download, if it has several.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from virage_api.lib.problems import Code

THIS_MATCH = {"match_id": "$response.body#/id"}


@dataclass(frozen=True, slots=True)
class Link:
    """Another operation that an answer leads to. The values are OpenAPI's runtime expressions."""

    operation: str
    parameters: Mapping[str, str] = field(default_factory=dict)
    body: Mapping[str, str] | None = None


def links_to_match(*operations: str) -> list[Link]:
    return [Link(operation, THIS_MATCH) for operation in operations]


class DocumentedGuard:
    """A guard that tells the contract how it refuses, and what credentials it asks for."""

    errors: Sequence[Code] = ()
    security: Sequence[Mapping[str, list[str]]] = ()
