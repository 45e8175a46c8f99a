"""Looks up texts by key, in the player's language.

A catalogue is a package with a module for each language (`en`, `fr`), each holding a `TEXTS` dictionary.
The words that the server also gives to other clients are in the engine's own catalogues, which ours take in.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module

LANGUAGES = {"en": "English", "fr": "Français"}
SHARED = "virage_client.i18n.locales"
_ENGINE = "virage_engine.locales"


@cache
def catalogue(package: str, language: str) -> Mapping[str, str]:
    texts: Mapping[str, str] = import_module(f"{package}.{language}").TEXTS
    beneath = (
        import_module(f"{_ENGINE}.{language}").TEXTS if package == SHARED else catalogue(SHARED, language)
    )
    return {**beneath, **texts}


@dataclass(frozen=True, slots=True)
class Texts:
    language: str
    package: str = SHARED

    def __call__(self, key: str, /, **values: object) -> str:
        """Format the text for `key`. If `count` is singular in this language, `key.one` is used where it exists."""
        count = values.get("count")
        singular = count == 1 or (count == 0 and self.language == "fr")
        if singular and f"{key}.one" in self:
            key = f"{key}.one"
        return catalogue(self.package, self.language)[key].format_map(values)

    def get(self, key: str, default: str = "") -> str:
        """A text that may be missing, such as the name of something that a later server has added."""
        return self(key) if key in self else default

    def __contains__(self, key: str) -> bool:
        return key in catalogue(self.package, self.language)

    def with_catalogue(self, package: str) -> "Texts":
        """The texts of another catalogue, which falls back on the shared one."""
        return Texts(self.language, package)

    def join_list(self, items: Sequence[str]) -> str:
        """Join items as in "a, b and c"."""
        if len(items) < 2:
            return "".join(items)
        return self("list.and", first=", ".join(items[:-1]), last=items[-1])

    def ordinal(self, number: int) -> str:
        if self.language == "fr":
            return "1er" if number == 1 else f"{number}e"
        ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
        return f"{number}{ending}"

    def duration(self, seconds: float) -> str:
        """A duration in the largest unit that fits, rounded down."""
        for unit, size in (("days", 86_400), ("hours", 3_600), ("minutes", 60)):
            if seconds >= size:
                return self(f"time.{unit}", count=int(seconds // size))
        return self("time.seconds", count=max(0, int(seconds)))
