"""Strict reading of JSON from a client, with errors that name the field and what it may hold."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec.inspect import (
    CollectionType,
    EnumType,
    LiteralType,
    Metadata,
    StructType,
    Type,
    UnionType,
    type_info,
)

from virage_api.lib.json_schema import Unparsed
from virage_api.lib.problems import ProblemError, invalid

MAX_JSON_BYTES = 64 * 1024
"""For a request's body, and for a socket's frame."""


class _Reason(NamedTuple):
    sentence: str


def why_only(sentence: str) -> msgspec.Meta:
    """For a field with few choices: why there are no others. It describes the field, and ends a refusal."""
    return msgspec.Meta(description=sentence, extra={"reason": _Reason(sentence)})


def _number(text: str) -> int | float:
    number = float(text)
    if math.isinf(number):
        raise msgspec.ValidationError("Number out of range")
    return int(number) if number.is_integer() else number


# In JSON Schema 2.0 is an integer, and some languages write no other kind.
_PARSER = msgspec.json.Decoder(float_hook=_number)


def parse_json(text: bytes | str, what: str) -> Any:
    """Plain values. `what` starts the sentence of an error, as in "The body"."""
    try:
        return _PARSER.decode(text)
    except msgspec.ValidationError as error:  # a number too large to read at all
        raise invalid(f"{what}: {error}") from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise invalid(f"{what} is not JSON in UTF-8: {error}") from None
    except RecursionError:
        raise invalid(f"{what} is nested too deeply.") from None


def convert(given: Any, kind: Any, what: str) -> Any:
    """Parsed JSON as a `kind`, with no coercion: "2" is not 2."""
    try:
        return msgspec.convert(given, kind, dec_hook=Unparsed.wrap)
    except msgspec.ValidationError as error:
        # msgspec ends a message with the field's path, which we put first.
        if found := re.fullmatch(r"(.*) - at `\$\.?(.*)`", str(error), re.DOTALL):
            cause, path = found.groups()
            raise invalid_field(path, cause, kind, re.findall(r"[a-z]\w*", path), given) from None
        raise invalid(f"{what}: {error}") from None


def invalid_field(
    name: str, cause: str, kind: Any, path: Sequence[str] = (), given: Any = None
) -> ProblemError:
    """`cause` is msgspec's, for the field that `path` leads to inside `kind`. A wrong choice is told the right ones."""
    if cause.startswith(("Invalid enum", "Invalid value")):
        found = list(_choices(type_info(kind), path, given))
        choices = ", ".join(dict.fromkeys(each for each in found if isinstance(each, str)))
        reasons = dict.fromkeys(each.sentence for each in found if isinstance(each, _Reason))
        cause = ". ".join([f"Expected one of {choices}", *reasons]) if choices else cause
    return invalid(f"`{name}`: {cause}")


def _choices(info: Type, path: Sequence[str], given: Any) -> Iterator[str | _Reason]:
    """The values that a field may take, if they are few, and why.

    The tags in `given` say which of a union is meant.
    """
    match info:
        case UnionType():
            for member in info.types:
                yield from _choices(member, path, given)
        case Metadata():
            yield from _choices(info.type, path, given)
            if info.extra and "reason" in info.extra and not path:
                yield info.extra["reason"]
        case CollectionType():
            yield from _choices(info.item_type, path, None)
        case StructType() if list(path) == [info.tag_field]:
            yield str(info.tag)
        case StructType() if path:
            yield from _choices_within(info, path, given if isinstance(given, dict) else {})
        case EnumType() if not path:
            yield from (str(member.value) for member in info.cls)
        case LiteralType() if not path:
            yield from map(str, info.values)


def _choices_within(info: StructType, path: Sequence[str], given: dict[Any, Any]) -> Iterator[str | _Reason]:
    if given.get(info.tag_field, info.tag) == info.tag:
        for field in info.fields:
            if field.encode_name == path[0]:
                yield from _choices(field.type, path[1:], given.get(path[0]))
