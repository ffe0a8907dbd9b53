"""A PettingZoo environment for any rules. It needs `pip install inarow[pettingzoo]`."""

from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils import wrappers

import inarow
from inarow import _core

__all__ = ["env", "raw_env"]


class raw_env(AECEnv):  # type: ignore[misc]
    """Agents are "player_0" for X and "player_1" for O. An illegal action ends the game,
    and costs its agent 1 but earns the other nothing.

    An observation holds the planes of the agent's marks and the opponent's, and an `action_mask`.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "inarow_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
        "render_fps": 1,
    }
    terminations: dict[str, bool]

    def __init__(
        self, rules: "_core._Rules" = None, render_mode: str | None = None, **keys: Any
    ) -> None:
        super().__init__()
        if render_mode not in (None, "ansi", "human"):
            raise inarow.InputError(f'render_mode is "ansi", "human" or None, not {render_mode!r}')
        self.render_mode, self.possible_agents = render_mode, ["player_0", "player_1"]
        self._games = inarow.VectorEnv(rules, 1, autoreset=False, illegal="lose", **keys)
        planes, actions = (*self._games.rules.shape, 2), self._games.num_actions
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, planes, np.int8),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._take(self._games.reset())

    def step(self, action: int | None) -> None:
        mover = self.agent_selection
        if self.terminations[mover] or self.truncations[mover]:
            self._was_dead_step(action)
            return
        mask = self._state.legal_action_mask[0]
        self._take(self._games.step(np.array([action])))
        if not mask[action]:
            self.rewards = dict.fromkeys(self.agents, 0.0) | {mover: -1.0}
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def _take(self, state: inarow.State) -> None:
        self._state = state
        self.agent_selection = self.possible_agents[state.current_player[0]]
        self.rewards = dict(zip(self.agents, state.rewards[0].tolist(), strict=True))
        self.terminations = dict.fromkeys(self.agents, bool(state.terminated[0]))

    def observe(self, agent: str) -> dict[str, NDArray[np.int8]]:
        state = self._state
        is_mover = agent == self.possible_agents[state.current_player[0]]
        planes = state.observation[0] if is_mover else state.observation[0, ..., ::-1]
        mask = state.legal_action_mask[0] & is_mover & ~state.terminated[0]
        return {"observation": planes.astype(np.int8), "action_mask": mask.astype(np.int8)}

    def render(self) -> str | None:
        text = str(inarow.check(self._games.boards[0], self._games.rules, cells=(0, 1, 2)))
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""


def env(rules: "_core._Rules" = None, render_mode: str | None = None, **keys: Any) -> Any:
    """The environment, in PettingZoo's usual wrappers."""
    bounded = wrappers.AssertOutOfBoundsWrapper(raw_env(rules, render_mode, **keys))
    return wrappers.OrderEnforcingWrapper(bounded)
