"""One match, played by actions. Both environments are built on it."""

import operator
from dataclasses import dataclass
from typing import Any, SupportsIndex

from virage_engine.game import AnyGame, Setup
from virage_rl.encoding import Encoding, Mask
from virage_rl.features import Observation

WIN, SHARED_WIN, LOSS = 1.0, 0.0, -1.0


@dataclass(frozen=True, slots=True)
class Forfeit:
    seat: int
    action: str

    def __str__(self) -> str:
        return (
            f"Seat {self.seat} chose {self.action}, which its action mask rules out, and so lost the match."
        )


class Episode:
    """`seat` is the seat to act, or None once the match is over. `view` and `actions` are that seat's."""

    seat: int | None
    view: Any
    actions: dict[int, Any]

    def __init__(self, game: AnyGame, encoding: Encoding[Any, Any], setup: Setup[Any]) -> None:
        self.game = game
        self.encoding = encoding
        self.teams = game.teams(setup.seats)
        self.state, self.events = game.start(setup)
        self.forfeit: Forfeit | None = None
        self._next_turn()

    def step(self, action: SupportsIndex | None) -> None:
        """An action that the mask rules out forfeits the match. Anything that is no action changes nothing."""
        number = self._number_of(action)
        if number in self.actions:
            self.play(self.actions[number])
        else:
            assert self.seat is not None
            self.forfeit = Forfeit(self.seat, self.encoding.action_names[number])
            self.seat, self.actions = None, {}

    def play(self, move: Any) -> None:
        self.events += self.game.apply(self.state, move)
        self._next_turn()

    def observe(self, seat: int) -> Observation:
        return self.encoding.observe(self._view_of(seat))

    def mask(self, seat: int) -> Mask:
        """Another seat's is empty: the legal moves would tell what the seat to act holds."""
        return self.encoding.mask(self.actions if seat == self.seat else ())

    def ending(self, seat: int) -> tuple[float, dict[str, Any]]:
        """A seat's reward, which is its side's, and its last `info`."""
        if self.forfeit:
            at_fault = self.teams[seat] == self.teams[self.forfeit.seat]
            return LOSS if at_fault else 0.0, {"reason": "illegal_action", "detail": str(self.forfeit)}
        result = self.game.result(self.state)
        assert result is not None
        info: dict[str, Any] = {"reason": result.reason, "place": result.places[seat]}
        if result.scores:
            info["score"] = result.scores[seat]
        if seat not in result.winners:
            return LOSS, info
        alone = all(self.teams[winner] == self.teams[seat] for winner in result.winners)
        return WIN if alone else SHARED_WIN, info

    def describe(self, seat: int) -> str:
        if self.forfeit:
            status = str(self.forfeit)
        elif result := self.game.result(self.state):
            status = f"Over ({result.reason}). First place: seat {', seat '.join(map(str, result.winners))}"
        else:
            status = f"Seat {self.seat} to act"
            if seat == self.seat:
                names = self.encoding.action_names
                status += ": " + ", ".join(f"{action} {names[action]}" for action in sorted(self.actions))
        return f"{self.encoding.describe(self._view_of(seat))}\n{status}"

    def _view_of(self, seat: int) -> Any:
        return self.view if seat == self.seat else self.game.view(self.state, seat)

    def _next_turn(self) -> None:
        self.seat = self.game.to_act(self.state)
        if self.seat is None:
            self.actions = {}
        else:
            self.view = self.game.view(self.state, self.seat)
            self.actions = self.encoding.actions(self.view, self.game.legal_moves(self.state))

    def _number_of(self, action: Any) -> int:
        count = len(self.encoding.action_names)
        try:
            number = operator.index(action)
        except TypeError:
            number = -1
        if not 0 <= number < count:
            raise ValueError(f"action: expected a whole number from 0 to {count - 1}, got {action!r:.60}.")
        return number
