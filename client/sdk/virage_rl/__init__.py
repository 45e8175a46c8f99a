"""Virage's games as environments for reinforcement learning. `docs/reinforcement-learning.md` is the guide."""

from typing import Any, cast

try:
    import gymnasium
    import pettingzoo  # noqa: F401
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"virage_rl needs the rl extra, and {error.name} is missing. "
        'From a clone of Virage: pip install "./client/sdk[rl]", or pip install ".[rl]" with the server.',
        name=error.name,
    ) from error

from virage_engine.game import AnyBot
from virage_rl.encoding import Encoding
from virage_rl.games.registry import get_encoding
from virage_rl.gymnasium_env import GymnasiumEnv
from virage_rl.pettingzoo_env import PettingZooEnv
from virage_rl.policy_bot import PolicyBot

__all__ = ["Encoding", "GymnasiumEnv", "PettingZooEnv", "PolicyBot", "env", "get_encoding", "gym_env"]

GYMNASIUM_ID = "Virage-v0"
gymnasium.register(GYMNASIUM_ID, entry_point="virage_rl.gymnasium_env:GymnasiumEnv")


def env(game: str, seats: int = 2, *, options: Any = None, render_mode: str | None = None) -> PettingZooEnv:
    """A PettingZoo AEC environment, with an agent in each seat. `options` are the game's own, or a dict of them."""
    return PettingZooEnv(game, seats, options=options, render_mode=render_mode)


def gym_env(
    game: str,
    opponent: str | AnyBot = "standard",
    *,
    seats: int = 2,
    seat: int | None = None,
    partner: str | AnyBot = "standard",
    options: Any = None,
    render_mode: str | None = None,
) -> GymnasiumEnv:
    """A Gymnasium environment: you play `seat`, or one drawn for each match, and bots play the others.

    A bot is one of the game's levels, `random`, `module:Class`, or an object with a `choose` method.
    """
    made = gymnasium.make(
        GYMNASIUM_ID,
        game=game,
        opponent=opponent,
        seats=seats,
        seat=seat,
        partner=partner,
        options=options,
        render_mode=render_mode,
    )
    # Gymnasium's wrappers would hide `action_masks`, and the environment checks the order of calls itself.
    return cast(GymnasiumEnv, made.unwrapped)
