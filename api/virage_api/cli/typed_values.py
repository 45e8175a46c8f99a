"""Reading settings as people type them, and keeping passwords out of the messages that quote them."""

import os
import re
from pathlib import Path
from typing import Any

import typer
from typer.core import TyperGroup

_QUOTED = re.compile(r"""(["'])(.*)\1""", re.DOTALL)
_SECRET = re.compile(r"(?<=:/)(/?).*(?=@)|(?<=password=).*", re.IGNORECASE)


def unquoted(text: str) -> str:
    """Docker's `--env-file` and Windows' `set` keep quotes and spaces, and a file from Windows ends lines with CR."""
    quoted = _QUOTED.fullmatch(text.strip())
    return (quoted[2] if quoted else text).strip()


def read_path(text: str | Path) -> Path:
    """One that exists as it was typed is taken so. No shell expands a `~` in a variable or after `--flag=`."""
    if os.path.exists(text):  # noqa: PTH110 - Path.exists raises for a folder that is closed to us
        return Path(text)
    if "://" in str(text):
        raise typer.BadParameter("Give a path. A store's URL goes after --redis-url or --database-url.")
    return Path(os.path.expanduser(os.path.expandvars(unquoted(str(text)))))  # noqa: PTH111 - nor does this raise


class Commands(TyperGroup):
    """Tidies every command's variables, and its complaints about a URL that was put in the wrong place."""

    def invoke(self, ctx: Any) -> Any:
        for name, value in os.environ.items():
            if name.startswith("VIRAGE_") and not name.endswith("_DIR"):
                os.environ[name] = unquoted(value)
        try:
            return super().invoke(ctx)
        except typer.TyperException as error:
            error.message = _SECRET.sub(r"\1***", error.message)
            raise
