"""The Gymnasium environment: one learner, with bots in the other seats."""

from numbers import Integral
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from virage_engine.arena import Entrant, enter
from virage_engine.game import AnyBot, AnyGame, SeatError
from virage_engine.rng import SEED_BYTES, side_random
from virage_rl.episode import Episode
from virage_rl.features import Observation
from virage_rl.settings import RENDER_MODES, Settings


class GymnasiumEnv(gymnasium.Env[Observation, np.int64]):
    """A step makes your move, and then the bots' until you are to act again. `seat` is yours in this match."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012  # as Gymnasium declares it

    def __init__(
        self,
        game: str,
        opponent: str | AnyBot = "standard",
        *,
        seats: int = 2,
        seat: int | None = None,
        partner: str | AnyBot = "standard",
        options: Any = None,
        render_mode: str | None = None,
    ) -> None:
        self._settings = Settings(game, seats, options, render_mode)
        if seat is not None and seat not in range(seats):
            raise SeatError(f"seat: expected 0 to {seats - 1}, or None to draw one, got {seat!r:.40}.")
        self.encoding = self._settings.encoding
        self.render_mode = render_mode
        self.observation_space = self.encoding.observation_space()
        self.action_space = self.encoding.action_space()
        self.seat = seat or 0
        self._draws_seat = seat is None
        self._opponent = _entrant(self._settings.game, opponent)
        self._partner = _entrant(self._settings.game, partner)
        self._episode: Episode | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """A seed deals what it does in the engine. It also decides your seat, the bots' luck and later matches."""
        self._settings.check_reset_options(options)
        super().reset(
            seed=int(seed) if isinstance(seed, Integral) else seed
        )  # Gymnasium refuses NumPy's integers.
        deal = self.np_random.bytes(SEED_BYTES) if seed is None else seed
        if self._draws_seat:
            self.seat = int(self.np_random.integers(self._settings.seats))
        self._bots_random = side_random(deal, "gymnasium bots")
        self._episode = episode = self._settings.start(deal)
        self._play_bots(episode)
        return episode.observe(self.seat), {"action_mask": episode.mask(self.seat)}

    def step(self, action: np.int64 | int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        episode = self._started()
        if episode.seat is None:
            raise ResetNeeded("The match is over: call reset().")
        episode.step(action)
        self._settings.warn_of_forfeit(episode)
        self._play_bots(episode)
        over = episode.seat is None
        reward, info = episode.ending(self.seat) if over else (0.0, {})
        return (
            episode.observe(self.seat),
            reward,
            over,
            False,
            {"action_mask": episode.mask(self.seat), **info},
        )

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask in `info`, under the name that sb3-contrib's MaskablePPO asks for."""
        return self._started().mask(self.seat).astype(bool)

    def render(self) -> Any:
        """The position as you see it: printed in the mode `human`, and otherwise returned."""
        text = self._started().describe(self.seat)
        if self.render_mode != "human":
            return text
        print(text, end="\n\n")
        return None

    def _started(self) -> Episode:
        if self._episode is None:
            raise ResetNeeded("There is no match yet: call reset().")
        return self._episode

    def _play_bots(self, episode: Episode) -> None:
        while episode.seat is not None and episode.seat != self.seat:
            on_your_side = episode.teams[episode.seat] == episode.teams[self.seat]
            entrant = self._partner if on_your_side else self._opponent
            events = tuple(episode.events) if entrant.reads_events else ()
            moves = tuple(episode.actions.values())
            episode.play(entrant.bot.choose(episode.view, moves, events, self._bots_random))
        if self.render_mode == "human":
            self.render()


def _entrant(game: AnyGame, bot: str | AnyBot) -> Entrant:
    if isinstance(bot, str):
        return enter(game, bot)
    if isinstance(bot, type) or not callable(getattr(bot, "choose", None)):
        raise TypeError(
            f"Expected a bot's name, or an instance with a method choose(view, moves, events, random), got {bot!r:.60}."
        )
    return Entrant(type(bot).__name__, bot)
