"""A faster replacement for `dataclass` in Flet's controls.

Why: `dataclass` compiles an `__init__`, `__eq__` and `__repr__` for each control class, which slows start-up,
and that `__init__` assigns all eighty properties, which slows every redraw. These methods are shared between
classes, and touch only the properties that are set.
"""

import dataclasses
from collections.abc import Callable
from dataclasses import MISSING, InitVar
from functools import cache
from reprlib import recursive_repr
from typing import Any, ClassVar, get_origin

from flet.controls.value_types import Prop

_STOCK_OPTIONS = {"kw_only"}


class _Signature:
    """A class's fields, sorted into the groups that `__init__` treats differently."""

    def __init__(self, kind: Any) -> None:
        self.positional: list[str] = []
        self.required: set[str] = set()
        self.props: dict[str, Any] = {}
        """The properties that Flet stores in `_values` only when they differ from these defaults."""
        self.others: set[str] = set()
        self.defaults: list[tuple[str, Any]] = []
        self.factories: list[tuple[str, Callable[[], Any]]] = []
        self.init_vars: dict[str, Any] = {}
        self.post_init = getattr(kind, "__post_init__", None)
        for field in kind.__dataclass_fields__.values():
            if get_origin(field.type) is not ClassVar:
                self._add(
                    field, next((vars(k)[field.name] for k in kind.__mro__ if field.name in vars(k)), None)
                )

    def _add(self, field: dataclasses.Field[Any], attribute: Any) -> None:
        name = field.name
        if field.init and not field.kw_only:
            self.positional.append(name)
        if field.init and field.default is field.default_factory is MISSING:
            self.required.add(name)
        if isinstance(field.type, InitVar):
            self.init_vars[name] = field.default
        elif isinstance(attribute, Prop) and (attribute.default is field.default or name in self.required):
            self.props[name] = attribute.default
        else:
            self.others |= {name} if field.init else set()
            if field.default_factory is not MISSING:
                self.factories.append((name, field.default_factory))
            elif field.default is not MISSING:
                self.defaults.append((name, field.default))


_signature = cache(_Signature)


def _initialiser(kind: type) -> Callable[..., None]:
    def initialise(self: Any, /, *positional: Any, **named: Any) -> None:
        signature = _signature(kind)
        if positional:
            count = len(named) + len(positional)
            named.update(zip(signature.positional, positional, strict=False))
            if len(named) != count:
                raise TypeError(f"{kind.__name__}() got too many arguments, or one twice")
        if signature.required and (missing := signature.required - named.keys()):
            raise TypeError(f"{kind.__name__}() lacks {', '.join(sorted(missing))}")
        init_vars = [named.pop(name, default) for name, default in signature.init_vars.items()]
        for name, factory in signature.factories:
            if name not in named:
                setattr(self, name, factory())
        for name, default in signature.defaults:
            setattr(self, name, default)
        _assign(self, signature, named)
        if signature.post_init:
            self.__post_init__(*init_vars)

    return initialise


def _assign(target: Any, signature: _Signature, named: dict[str, Any]) -> None:
    props, values = signature.props, target._values
    for name, value in named.items():
        if name in props:
            default = props[name]
            if value is not default and (default is None or value != default):
                values[name] = value
        elif name in signature.others:
            setattr(target, name, value)
        else:
            raise TypeError(f"{type(target).__name__}() has no argument {name!r}")


@cache
def _compared_apart(kind: Any) -> list[str]:
    return [
        field.name
        for field in dataclasses.fields(kind)
        if field.compare and field.name not in kind._prop_defaults
    ]


def _equals(self: Any, other: Any) -> Any:
    if self is other:
        return True
    kind: Any = type(self)
    if type(other) is not kind:
        return NotImplemented
    return self._values == other._values and all(
        getattr(self, name) == getattr(other, name)
        for name in _compared_apart(kind)  # type: ignore[arg-type]
    )


@recursive_repr()
def _describe(self: Any) -> str:
    return (
        f"{type(self).__qualname__}({', '.join(f'{name}={value!r}' for name, value in self._values.items())})"
    )


def sparse_dataclass(**options: Any) -> Callable[[type], type]:
    """Replaces `dataclass` in Flet's `control` and `value` decorators."""
    if not options.keys() <= _STOCK_OPTIONS:
        return dataclasses.dataclass(**options)

    def decorate(kind: type) -> type:
        dataclasses.dataclass(init=False, repr=False, eq=False, match_args=False, **options)(kind)
        methods = {"__init__": _initialiser(kind), "__repr__": _describe, "__eq__": _equals, "__hash__": None}
        for name, method in methods.items():
            if name not in vars(kind):
                setattr(kind, name, method)
        return kind

    return decorate
