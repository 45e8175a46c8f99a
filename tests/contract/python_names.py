"""The public names of the engine's shared modules and of the Python client, with their parameters.

As a program, it prints today's, to be frozen with a release.
"""

import ast
import inspect
import json
import pkgutil
from enum import Enum
from importlib import import_module
from typing import TypeVar

import virage_engine

CLIENT = "virage_client.api"
CLIENT_MODULES = ("client", "errors", "events", "history", "history_models", "models")


def public_names():
    """Each as "module:name" or "module:Class.member", with its parameters, or None if it has none to keep."""
    engine = [each.name for each in pkgutil.iter_modules(virage_engine.__path__) if not each.ispkg]
    modules = [
        *(f"virage_engine.{name}" for name in engine),
        *(f"{CLIENT}.{name}" for name in CLIENT_MODULES),
    ]
    names = [f"{CLIENT}:{name}" for name in import_module(CLIENT).__all__]
    for module in modules:
        names += [
            f"{module}:{name}" for name in _defined(ast.parse(inspect.getsource(import_module(module))))
        ]
    return {name: _parameters(value) for name in names if not isinstance(value := _find(name), TypeVar)}


def breaking_changes(released):
    """One sentence for each released name that is gone, or that a released call no longer fits."""
    for name, parameters in released.items():
        try:
            today = _parameters(_find(name))
        except (ImportError, AttributeError):
            yield f"{name}: lost"
            continue
        if parameters is not None and not takes_the_same_calls(parameters, today or []):
            yield f"{name}: took {parameters}, and takes {today}"


def takes_the_same_calls(old, new):
    """A parameter reads `name`, after `*` if it must be named, and before `=` if it may be left out."""

    def positional(parameters):
        return [each.rstrip("=") for each in parameters if not each.startswith("*")]

    def names(parameters, *, required_only=False):
        return {each.strip("*=") for each in parameters if not (required_only and each.endswith("="))}

    return (
        positional(new)[: len(positional(old))] == positional(old)
        and names(old) <= names(new)
        and names(new, required_only=True) <= names(old, required_only=True)
    )


def _defined(scope):
    for node in scope.body:
        targets = getattr(node, "targets", [getattr(node, "target", None)])
        for name in [getattr(node, "name", None), *(getattr(target, "id", None) for target in targets)]:
            if name and not name.startswith("_"):
                yield name
                if isinstance(node, ast.ClassDef):
                    yield from (f"{name}.{member}" for member in _defined(node))


def _find(name):
    """A field that has no value on its class gives None."""
    owner, _, last = name.replace(":", ".").rpartition(".")
    owner = pkgutil.resolve_name(owner)
    declared = any(last in inspect.get_annotations(base) for base in getattr(owner, "__mro__", ()))
    return None if declared else getattr(owner, last)


def _parameters(value):
    if inspect.isclass(value) and not issubclass(value, Enum):
        own_constructor = inspect.isfunction(value.__init__) and not getattr(value, "_is_protocol", False)
        return _parameters(value.__init__) if own_constructor else None
    if not (inspect.isfunction(inspect.unwrap(value)) or inspect.ismethod(value)):
        return None
    return [
        "*" * (each.kind >= each.VAR_POSITIONAL)
        + each.name
        + "=" * (each.default is not each.empty or each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD))
        for each in inspect.signature(value).parameters.values()
    ]


if __name__ == "__main__":
    lines = [f"  {json.dumps(name)}: {json.dumps(parameters)}" for name, parameters in public_names().items()]
    print("{\n" + ",\n".join(lines) + "\n}")
