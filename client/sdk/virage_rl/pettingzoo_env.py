"""The PettingZoo environment: an agent in each seat."""

from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from pettingzoo import AECEnv

from virage_engine.rng import SEED_BYTES, Seed, side_random
from virage_rl.episode import Episode
from virage_rl.settings import RENDER_MODES, Settings


class PettingZooEnv(AECEnv):  # type: ignore[misc]  # PettingZoo ships no types.
    """Seat `n` is the agent `player_n`. It checks actions and the order of calls itself, so needs no wrappers."""

    def __init__(
        self, game: str, seats: int = 2, *, options: Any = None, render_mode: str | None = None
    ) -> None:
        super().__init__()
        self._settings = Settings(game, seats, options, render_mode)
        self.encoding = self._settings.encoding
        self.render_mode = render_mode
        self.metadata = {
            "name": f"{game.replace('-', '_')}_v0",
            "render_modes": RENDER_MODES,
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(seats)]
        self.agent_selection = self.possible_agents[0]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self.action_spaces = {agent: self.encoding.action_space() for agent in self.possible_agents}
        self.observation_spaces = {agent: self._observation_space() for agent in self.possible_agents}
        self._later_seeds = Random()
        self._episode: Episode | None = None

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    def reset(self, seed: Seed | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed deals what it does in the engine, and decides the matches of later resets that have none."""
        self._settings.check_reset_options(options)
        self._episode = self._settings.start(
            self._later_seeds.randbytes(SEED_BYTES) if seed is None else seed
        )
        if seed is not None:
            self._later_seeds = side_random(seed, "later episodes")
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._select_agent(self._episode)

    def agent_iter(self, max_iter: int = 2**63) -> Any:
        self._started()
        return super().agent_iter(max_iter)

    def observe(self, agent: str) -> dict[str, Any]:
        episode, seat = self._started(), self._seats[agent]
        return {"observation": episode.observe(seat), "action_mask": episode.mask(seat)}

    def step(self, action: int | None) -> None:
        episode = self._started()
        if not self.agents:
            raise ResetNeeded("The match is over: call reset().")
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        episode.step(action)
        self._select_agent(episode)

    def render(self) -> str | None:
        """The position as the selected agent sees it: printed in the mode `human`, and otherwise returned."""
        text = self._started().describe(self._seats[self.agent_selection])
        if self.render_mode != "human":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release, but PettingZoo wants this of an environment that renders."""

    def _observation_space(self) -> spaces.Dict:
        mask = spaces.Box(0, 1, (len(self.encoding.action_names),), np.int8)
        return spaces.Dict({"observation": self.encoding.observation_space(), "action_mask": mask})

    def _started(self) -> Episode:
        if self._episode is None:
            raise ResetNeeded("There is no match yet: call reset().")
        return self._episode

    def _select_agent(self, episode: Episode) -> None:
        if episode.seat is None:
            self._end(episode)
        else:
            self.agent_selection = self.possible_agents[episode.seat]
        if self.render_mode == "human":
            self.render()

    def _end(self, episode: Episode) -> None:
        """These are the match's only rewards, so no earlier step has any to clear."""
        self._settings.warn_of_forfeit(episode)
        for agent, seat in self._seats.items():
            self.rewards[agent], self.infos[agent] = episode.ending(seat)
            self.terminations[agent] = True
        self._accumulate_rewards()
