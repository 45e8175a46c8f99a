"""A match being set up."""

from contextlib import suppress
from dataclasses import dataclass, fields, replace
from typing import Any

from virage_client.api import NewMatch
from virage_client.i18n import Texts
from virage_client.typed import name_fault, tidy_name
from virage_engine.game import SetupError
from virage_engine.registry import get_game

PERSON = "person"
CLOCKS = (None, 15, 30, 60, 300, 3_600, 86_400, 259_200)


@dataclass(frozen=True, slots=True)
class Rival:
    kind: str
    """`PERSON`, or a bot's level."""
    name: str = ""
    """Of a person who shares the device."""


@dataclass(frozen=True, slots=True)
class Plan:
    game: str
    options: Any
    rivals: tuple[Rival, ...]
    online: bool = True
    public: bool = False
    turn_seconds: int | None = None
    picks: tuple[str, ...] = ()

    @classmethod
    def of(cls, game: str, *, online: bool) -> "Plan":
        rules = get_game(game)
        return cls(game, rules.types.options(), (Rival(PERSON),) * (rules.min_seats - 1), online)

    @property
    def seats(self) -> int:
        return len(self.rivals) + 1

    @property
    def invites(self) -> bool:
        return self.online and any(rival.kind == PERSON for rival in self.rivals)

    def with_seats(self, seats: int) -> "Plan":
        """A new seat is like the last. An option that names a seat which has gone is reset."""
        rules = get_game(self.game)
        rivals = (*self.rivals, *[Rival(self.rivals[-1].kind)] * seats)[: seats - 1]
        picks = self.picks[: rules.pieces_per_seat(seats)]
        return replace(self, rivals=rivals, picks=picks, options=self._options_that_fit(seats))

    def _options_that_fit(self, seats: int) -> Any:
        rules = get_game(self.game)
        options = rules.types.options()
        for field in fields(options):
            candidate = replace(options, **{field.name: getattr(self.options, field.name)})
            with suppress(SetupError):
                rules.check_options(candidate, seats)
                options = candidate
        return options

    def with_rival(self, index: int, **changes: str) -> "Plan":
        rivals = list(self.rivals)
        rivals[index] = replace(rivals[index], **changes)
        return replace(self, rivals=tuple(rivals))

    def guest_names(self, t: Texts) -> list[str]:
        people = [(number, rival) for number, rival in enumerate(self.rivals, 2) if rival.kind == PERSON]
        return [tidy_name(rival.name) or t("new.seat", number=number) for number, rival in people]

    def fault(self, t: Texts) -> str | None:
        faults = (name_fault(name, t) for name in self.guest_names(t))
        return None if self.online else next(filter(None, faults), None)

    def request(self) -> NewMatch:
        return NewMatch(
            self.game,
            self.seats,
            self.options,
            [rival.kind for rival in self.rivals if rival.kind != PERSON],
            self.picks,
            "public" if self.public else "unlisted",
            self.turn_seconds if self.online else None,
        )
