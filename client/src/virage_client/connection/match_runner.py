"""Runs an offline match through the game's rules."""

from dataclasses import replace
from typing import Any

from virage_client.api import ApiError, Event, Match
from virage_client.api.events import MatchEnded, MatchStarted, SeatEvent
from virage_client.connection.saves import SavedMatch, Step, timestamp
from virage_client.connection.series import score_after
from virage_engine import codec
from virage_engine.game import IllegalMoveError, Result, SetupError
from virage_engine.outcome import outcome, seats_to_retire
from virage_engine.registry import UnknownGameError, get_game
from virage_engine.rng import commitment


class MatchRunner:
    """The state, log and result of a saved match, rebuilt by replaying its steps."""

    def __init__(self, save: SavedMatch) -> None:
        self.save = replace(save, steps=[])
        self.resigned: list[int] = []
        self.result: Result | None = None
        try:
            self.game = get_game(save.game, save.rules_version)
            setup = save.setup()
            self.state, opening = self.game.start(setup)
            self.options = setup.options
            self.log: list[Event] = []
            self._record([MatchStarted(), *opening])
            for step in save.steps:
                self.apply(step)
        except (ApiError, UnknownGameError, SetupError, codec.CodecError) as error:
            raise ApiError(404, "not_found", f"This saved match can't be played on: {error}") from error

    @property
    def to_act(self) -> int | None:
        return self.save.to_act

    @property
    def people(self) -> list[int]:
        """The seats of the people who have not resigned."""
        return [seat for seat in self.save.people if seat not in self.resigned]

    def resignation(self, seat: int) -> Step:
        retired = seats_to_retire(self.game, self.state, [*self.resigned, seat], self.save.people)
        return Step(resigns=seat, retired=tuple(retired))

    def apply(self, step: Step) -> None:
        if self.result:
            raise ApiError(409, "wrong_status", "The match is over.")
        events: list[Any]
        if step.resigns is not None:
            self.resigned.append(step.resigns)
            self.save.seats = [replace(seat, resigned=seat.seat in self.resigned) for seat in self.save.seats]
            for seat in step.retired:
                self.game.retire(self.state, seat)
            events = [SeatEvent(step.resigns, "resigned")]
        else:
            try:
                events = self.game.apply(self.state, codec.load(self.game.types.move, step.move))
            except IllegalMoveError as error:
                raise ApiError(409, "illegal_move", error.detail, error.reason) from error
        self.save.steps.append(step)
        self._record(events)

    def match(self, viewer: int | None, events: list[Event], seconds_left: float | None) -> Match:
        """The match as the server would send it to `viewer`."""
        save, asked = self.save, viewer is not None and viewer == self.to_act and viewer in self.people
        return Match(
            id=save.id,
            game=save.game,
            rules_version=save.rules_version,
            status=save.status,
            version=save.version,
            options=self.options,
            seats=save.seats,
            you=viewer,
            to_act=self.to_act,
            legal_moves=list(self.game.legal_moves(self.state)) if asked else [],
            view=self.game.view(self.state, viewer),
            events=events,
            result=self.result,
            host=0,
            invite_code=None,
            visibility="unlisted",
            turn_seconds=None,
            bot_delay_ms=save.bot_delay_ms,
            deadline=None if seconds_left is None else timestamp(seconds_left),
            server_time=timestamp(),
            created_at=save.created_at,
            seed_commitment=commitment(save.seed),
            seed=save.seed if self.result else None,
            series=save.series and score_after(save.series, self.result, len(save.seats)),
        )

    def _record(self, events: list[Any]) -> None:
        self.result = outcome(self.game, self.state, self.resigned, self.save.people)
        self.save.to_act = None if self.result else self.game.to_act(self.state)
        ending = [MatchEnded(self.save.status)] if self.result else []
        self.log += [Event(self.save.version, body) for body in (*events, *ending)]
