"""The state of the new-match form."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from typing import Any

from virage_client.api import NewMatch
from virage_client.i18n.texts import Texts
from virage_engine.game import SetupError
from virage_engine.names import tidy_name
from virage_engine.registry import get_game

PERSON = "person"
CLOCKS = (None, 15, 30, 60, 300, 3_600, 86_400, 259_200)


def options_that_fit(game: str, wanted: Any, seats: int) -> Any:
    """The wanted options, with the default for any that the game refuses at this table size."""
    rules = get_game(game)
    options = rules.types.options()
    for field in fields(options):
        candidate = replace(options, **{field.name: getattr(wanted, field.name)})
        with suppress(SetupError):
            rules.check_options(candidate, seats)
            options = candidate
    return options


@dataclass(frozen=True, slots=True)
class MatchForm:
    game: str
    options: Any
    rivals: tuple[str, ...]
    """For each seat but the first: `PERSON`, or a bot's level."""
    online: bool = True
    public: bool = False
    turn_seconds: int | None = None
    picks: tuple[str, ...] = ()
    friendly: bool = False

    @classmethod
    def of(cls, game: str, *, online: bool) -> "MatchForm":
        rules = get_game(game)
        return cls(game, rules.types.options(), (PERSON,) * (rules.min_seats - 1), online)

    @property
    def seats(self) -> int:
        return len(self.rivals) + 1

    @property
    def teams(self) -> list[int]:
        return get_game(self.game).teams(self.seats)

    def seat_label(self, seat: int, t: Texts) -> str:
        """For any seat but the first, with whom it plays."""
        partners = [
            other for other, team in enumerate(self.teams) if team == self.teams[seat] and other != seat
        ]
        if not partners or 0 in partners:
            return t("new.partner" if partners else "new.seat", number=seat + 1)
        numbers = t.join_list([str(other + 1) for other in partners])
        return t("new.seat.with", number=seat + 1, partners=numbers, count=len(partners))

    @property
    def invites(self) -> bool:
        return self.online and PERSON in self.rivals

    @property
    def can_be_rated(self) -> bool:
        return self.online and set(self.rivals) == {PERSON}

    def with_seats(self, seats: int) -> "MatchForm":
        """Resize the table. New seats copy the last one, and options that no longer fit are reset."""
        rules = get_game(self.game)
        rivals = (*self.rivals, *self.rivals[-1:] * seats)[: seats - 1]
        picks = self.picks[: rules.pieces_per_seat(seats)]
        return replace(
            self, rivals=rivals, picks=picks, options=options_that_fit(self.game, self.options, seats)
        )

    def with_rival(self, index: int, kind: str) -> "MatchForm":
        return replace(self, rivals=(*self.rivals[:index], kind, *self.rivals[index + 1 :]))

    def guest_names(self, typed: Mapping[int, str], t: Texts) -> list[str]:
        """The names of the other people who share the device. `typed` has what was typed for each rival."""
        people = [index for index, rival in enumerate(self.rivals) if rival == PERSON]
        return [tidy_name(typed.get(index, "")) or t("new.seat", number=index + 2) for index in people]

    def request(self) -> NewMatch:
        bots = {seat: rival for seat, rival in enumerate(self.rivals, 1) if rival != PERSON}
        return NewMatch(
            self.game,
            self.seats,
            self.options,
            list(bots.values()),
            self.picks,
            "public" if self.public else "unlisted",
            self.turn_seconds if self.online else None,
            rated=not (self.friendly and self.can_be_rated),
            bot_seats=list(bots),
        )
