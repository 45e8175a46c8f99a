"""Finds a bot's class from `module:Class`, `file.py:Class` or `file.py`. Loading runs the bot's code."""

import codecs
import sys
from functools import cache
from importlib import import_module
from importlib.machinery import SourceFileLoader
from importlib.util import find_spec, module_from_spec, spec_from_loader
from pathlib import Path
from types import ModuleType

from virage_bot.faults import BotError
from virage_engine.game import AnyBot

_CHOOSE = "choose(view, moves, events, random)"
_folders: list[str] = []
"""Those that bots were loaded from, the latest first."""


def split_name(name: str) -> tuple[str, str] | None:
    """The module or file, and the class if one is named. None if `name` has neither form."""
    if _is_file(name):
        return name, ""
    source, _, attribute = name.rpartition(":")
    return (source, attribute) if source and attribute else None


def short_name(name: str) -> str:
    """What to call a bot in front of others: its class, or else its file, with no folders."""
    source, attribute = split_name(name) or (name, "")
    return attribute or Path(source).stem


def load_bot(name: str, folder: Path) -> AnyBot:
    """As with `python -m`, a module may be a file in `folder`, the current one when the command started."""
    source, attribute = split_name(name) or (name, "")
    path = folder / Path(source if _is_file(source) else f"{source}.py").expanduser()
    if _is_file(source) or path.is_file():
        module = _import_file(path.resolve())
    else:
        _import_from(folder)
        module = import_module(source)
    bot: AnyBot = (getattr(module, attribute) if attribute else _only_bot_class(module))()
    if not callable(getattr(bot, "choose", None)):
        raise BotError(f"has no method {_CHOOSE}.")
    return bot


def _is_file(source: str) -> bool:
    return source.lower().endswith(".py")


def _only_bot_class(module: ModuleType) -> type:
    own = [
        each
        for each in vars(module).values()
        if isinstance(each, type) and each.__module__ == module.__name__
    ]
    bots = list(dict.fromkeys(each for each in own if hasattr(each, "choose")))
    if not bots:
        raise BotError(f"has no class with a method {_CHOOSE}.")
    if len(bots) > 1:
        raise BotError(f"has several bots: add one of {', '.join(f':{each.__name__}' for each in bots)}.")
    return bots[0]


@cache
def _import_file(path: Path) -> ModuleType:
    if not path.is_file():
        raise BotError(f"is missing: there is no file {path}.")
    if path.read_bytes().startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise BotError("is saved as UTF-16, which Python can't read: save it as UTF-8.")
    _import_from(path.parent)
    try:
        return _run_file(path)
    except SyntaxError as error:
        if "'utf-8' codec" not in str(error):
            raise
        raise BotError(
            f"has text that is not UTF-8: save {Path(error.filename or path).name} as UTF-8."
        ) from None


def _run_file(path: Path) -> ModuleType:
    if path.stem.isidentifier() and (found := find_spec(path.stem)) and found.origin == str(path):
        return import_module(path.stem)
    # No `import` would find it: its name has a space or a hyphen, or is taken, as `random` and `test` are.
    name = f"{path.stem.replace('.', '_')} ({len(sys.modules)})"
    spec = spec_from_loader(name, loader := SourceFileLoader(name, str(path)))
    assert spec is not None
    module = sys.modules[name] = module_from_spec(spec)
    loader.exec_module(module)
    return module


def _import_from(folder: Path) -> None:
    """Put `folder` ahead of other bots' folders, so that two students may each have a `bot.py` and a `utils.py`."""
    others = [each for each in _folders if each != str(folder)]
    for name, module in list(sys.modules.items()):
        top, file = name.partition(".")[0], str(getattr(module, "__file__", ""))
        is_anothers = any(file.startswith(str(Path(other, top))) for other in others)
        if is_anothers and ((folder / f"{top}.py").exists() or (folder / top).is_dir()):
            del sys.modules[name]
    _folders[:] = [str(folder), *others]
    sys.path[:] = [each for each in sys.path if each not in _folders] + _folders
