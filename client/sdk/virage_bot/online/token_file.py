"""The file in which a bot's token is kept."""

import hashlib
import json
import os
import re
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs

from virage_bot.loading import split_name
from virage_bot.online.errors import PlayError
from virage_bot.typed_values import unquoted

_LONGEST = 1000
_TOKEN = re.compile(r"[A-Za-z0-9_-]{20,}")


def usual_path(server: str, bot: str, name: str | None) -> Path:
    """Each server, bot and `--name` has its own. `ada.bot:Hasty` and `./ada/bot.py:Hasty` are one bot."""
    source, attribute = split_name(bot) or (bot, "")
    module = _module_name(Path(source)) if source.lower().endswith(".py") else source
    digest = hashlib.sha256(json.dumps([server, module, attribute, name]).encode()).hexdigest()
    label = re.sub(r"[^\w.-]+", "_", f"{urlsplit(server).netloc}-{name or attribute or module}")[:60]
    return platformdirs.user_data_path("virage-bot", appauthor=False) / f"{label}-{digest[:10]}.token"


def _module_name(file: Path) -> str:
    """With its folders, since two students may each have a `bot.py`."""
    file = file.expanduser().resolve()
    if file.is_relative_to(here := Path.cwd().resolve()):
        file = file.relative_to(here)
    return ".".join([*file.parent.parts, file.stem])


def read_token(path: Path) -> str | None:
    """None if the file is missing or empty. It may have been saved by an editor, or by PowerShell's `>`."""
    try:
        with path.open("rb") as file:
            saved = file.read(_LONGEST)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise PlayError(f"Can't read the token file {path}: {error.strerror}.") from None
    token = unquoted(saved.decode(json.detect_encoding(saved), "replace"))
    if token and not _TOKEN.fullmatch(token):
        raise PlayError(f"{path} holds something other than a token. Give another --token-file.")
    return token or None


@contextmanager
def saving_token(path: Path) -> Iterator[Callable[[str], None]]:
    """Opens a file that only its owner can read before there is a token, so that none is made and then lost."""
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".token-")

        def save(token: str) -> None:
            os.write(descriptor, f"{token}\n".encode())
            os.fsync(descriptor)

        try:
            try:
                yield save
            finally:
                os.close(descriptor)
            Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise PlayError(f"Can't write the token file {path}: {error.strerror}.") from None
