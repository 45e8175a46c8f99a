"""Reading a request's path, query, headers and body into types, refusing whatever doesn't fit."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any
from urllib.parse import parse_qsl

import msgspec
from litestar.types import Receive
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

from virage_api.problems import Code, ProblemError

MAX_BODY_BYTES = 64 * 1024
_MAX_DETAIL = 400
_WITH_WHOLE_FLOATS_AS_INTEGERS = msgspec.json.Decoder(
    float_hook=lambda text: int(number) if (number := float(text)).is_integer() else number
)


def invalid(detail: str) -> ProblemError:
    return ProblemError(Code.INVALID_REQUEST, detail[:_MAX_DETAIL])


def _explain(error: msgspec.ValidationError, where: str, kind: Any, given: Any) -> ProblemError:
    """msgspec ends a message with the field's path, which we put first."""
    found = re.fullmatch(r"(.*) - at `\$\.?(.*)`", str(error), re.DOTALL)
    if found is None:
        return invalid(f"{where}: {error}")
    cause, path = found.groups()
    if cause.startswith(("Invalid enum", "Invalid value", "Expected `str` matching")):
        choices = ", ".join(dict.fromkeys(_choices(type_info(kind), re.findall(r"[a-z]\w*", path), given)))
        cause = f"Expected one of {choices}" if choices else cause
    return invalid(f"`{path}`: {cause}")


def _choices(info: Type, path: Sequence[str], given: Any) -> Iterator[str]:
    """The values that a field may take, if they are few. The tags in `given` say which of a union is meant."""
    match info:
        case UnionType():
            for member in info.types:
                yield from _choices(member, path, given)
        case Metadata():
            yield from () if path else (info.extra_json_schema or {}).get("enum", ())
            yield from _choices(info.type, path, given)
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


def _choices_within(info: StructType, path: Sequence[str], given: dict[Any, Any]) -> Iterator[str]:
    if given.get(info.tag_field, info.tag) == info.tag:
        for field in info.fields:
            if field.encode_name == path[0]:
                yield from _choices(field.type, path[1:], given.get(path[0]))


def read_path(name: str, text: str, kind: Any) -> Any:
    try:
        return msgspec.convert(text, kind)
    except msgspec.ValidationError:
        raise ProblemError(Code.NOT_FOUND, f"Nothing has that `{name}`.") from None


class Parameters:
    """Reads a Struct from names and texts. Other names are ignored, as links and proxies add their own."""

    def __init__(self, kind: type[msgspec.Struct], where: str) -> None:
        self.kind = kind
        self._where = where
        self._attributes = {field.encode_name: field.name for field in msgspec.structs.fields(kind)}

    def from_query(self, query: bytes) -> Any:
        return self._read(parse_qsl(query.decode(errors="replace"), keep_blank_values=True))

    def from_headers(self, headers: dict[bytes, bytes]) -> Any:
        found = ((name, headers.get(name.lower().encode())) for name in self._attributes)
        return self._read((name, value.decode("latin-1")) for name, value in found if value is not None)

    def _read(self, pairs: Iterable[tuple[str, str]]) -> Any:
        given: dict[str, str] = {}
        for name, text in pairs:
            if name in given:
                raise invalid(f"`{name}` is given twice.")
            if name in self._attributes:
                given[name] = text
        try:
            value = msgspec.convert(given, self.kind, strict=False)
        except msgspec.ValidationError as error:
            raise _explain(error, self._where, self.kind, given) from None
        for name in given:
            if getattr(value, self._attributes[name]) is None:
                raise invalid(f"`{name}` can't be null: leave it out instead.")
        return value


class Body:
    def __init__(self, kind: Any) -> None:
        self.kind = kind
        self._decoder = msgspec.json.Decoder(kind)

    @property
    def required(self) -> bool:
        try:
            self._decoder.decode(b"{}")
        except msgspec.ValidationError:
            return True
        return False

    async def read(self, headers: dict[bytes, bytes], receive: Receive) -> Any:
        data = await _receive_all(receive)
        if (
            data
            and headers.get(b"content-type", b"").partition(b";")[0].strip().lower() != b"application/json"
        ):
            raise ProblemError(
                Code.UNSUPPORTED_MEDIA_TYPE, "Send the body with `Content-Type: application/json`."
            )
        try:
            return self._decode(data or b"{}")
        except msgspec.ValidationError as error:  # a number too large to read at all
            raise _explain(error, "The body", self.kind, None) from None
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise invalid(f"The body is not JSON in UTF-8: {error}") from None
        except RecursionError:
            raise invalid("The body is nested too deeply.") from None

    def _decode(self, data: bytes) -> Any:
        try:
            return self._decoder.decode(data)
        except msgspec.ValidationError:
            # In JSON Schema 2.0 is an integer, and some languages write no other kind.
            given = _WITH_WHOLE_FLOATS_AS_INTEGERS.decode(data)
        try:
            return msgspec.convert(given, self.kind)
        except msgspec.ValidationError as error:
            raise _explain(error, "The body", self.kind, given) from None


class _Nothing(msgspec.Struct, forbid_unknown_fields=True):
    pass


NO_BODY = Body(_Nothing | None)
"""For an action that takes no settings, so that any which are sent are refused rather than ignored."""


def refuse_oversize(size: int) -> None:
    if size > MAX_BODY_BYTES:
        raise ProblemError(Code.TOO_LARGE, f"The body is over the limit of {MAX_BODY_BYTES // 1024} KiB.")


async def _receive_all(receive: Receive) -> bytes:
    data = b""
    while True:
        message = await receive()
        if message["type"] != "http.request":
            raise invalid("The connection closed before the body was complete.")
        data += message.get("body", b"")
        refuse_oversize(len(data))
        if not message.get("more_body"):
            return data
