"""Printing text that others wrote: names, and whatever a bot puts in an exception."""

import re
import sys

import click

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def say(text: str) -> None:
    click.echo(_printable(text, sys.stdout.encoding))


def warn(text: str) -> None:
    click.echo(_printable(text, sys.stderr.encoding), err=True)


def _printable(text: str, encoding: str) -> str:
    return _CONTROL.sub("?", text).encode(encoding, "backslashreplace").decode(encoding)
