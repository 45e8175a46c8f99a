"""Printing what users have written."""

import sys

from virage_engine.names import CONTROL


def as_text(name: str) -> str:
    """With escapes for whatever would steer a terminal, or is missing from its encoding."""
    inert = CONTROL.sub(lambda control: ascii(control[0])[1:-1], name)
    encoding = sys.stdout.encoding or "ascii"
    return inert.encode(encoding, "backslashreplace").decode(encoding)
