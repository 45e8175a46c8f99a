"""CSV that a spreadsheet opens as it is meant, with users' text as text."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from enum import StrEnum
from typing import Any

# What makes a spreadsheet take a cell for a formula, with the wide forms that East Asian editions accept.
_FORMULA_STARTS = tuple("=+-@\t\r＝＋－＠")
# What it would turn into a number, a date or a truth value, such as 007, 1/2 or 1E5.
_VALUE = re.compile(r"[ (.,$€]*\d[\d .,:/%$€)-]*(e[+-]?\d+)?|true|false|vrai|faux", re.IGNORECASE)


class Separator(StrEnum):
    """A spreadsheet that is set to French, like most in Europe, needs `semicolon`, which goes with decimal commas."""

    COMMA = "comma"
    SEMICOLON = "semicolon"


def header(columns: Sequence[str], separator: Separator = Separator.COMMA) -> bytes:
    """Without its byte-order mark, Excel would garble accents."""
    return codecs.BOM_UTF8 + lines([columns], separator)


def lines(rows: Iterable[Sequence[Any]], separator: Separator = Separator.COMMA) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, delimiter="," if separator is Separator.COMMA else ";")
    writer.writerows([_cell(value, separator) for value in row] for row in rows)
    return text.getvalue().encode()


def _cell(value: Any, separator: Separator) -> Any:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return f"{value:g}".replace(".", "." if separator is Separator.COMMA else ",")
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%dT%H:%M:%SZ}"
    if not isinstance(value, str):
        return value
    if _VALUE.fullmatch(value):
        value = f"'{value}"
    # A spreadsheet that expects the other separator starts a cell after each of those, whatever the quotes.
    other = ";" if separator is Separator.COMMA else ","
    return other.join(
        f"'{part}" if part.lstrip(' "').startswith(_FORMULA_STARTS) else part for part in value.split(other)
    )
