"""Many games, stepped at once."""

from __future__ import annotations

import math
import operator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from inarow import _core
from inarow._arrays import Boards, Cells
from inarow._core import Rules
from inarow._text import unmasked
from inarow._types import InputError

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from inarow._core import _RuleKeys, _Rules


@dataclass(frozen=True, eq=False)
class State:
    """What an agent sees of every game, under pgx's names. Later steps never change it."""

    observation: NDArray[np.bool_]
    """(n, *rules.shape, 2): the mover's marks, then the opponent's."""
    legal_action_mask: NDArray[np.bool_]
    """(n, actions)"""
    current_player: NDArray[np.int32]
    """(n,): 0 for X, 1 for O."""
    rewards: NDArray[np.float32]
    """(n, 2), X's then O's: 1 and -1 on the step that wins, else 0."""
    terminated: NDArray[np.bool_]
    """(n,)"""

    @property
    def truncated(self) -> NDArray[np.bool_]:
        """(n,): all False, since every game comes to an end by itself."""
        return np.zeros_like(self.terminated)


class VectorEnv:
    """`games` games under the same rules.

    With `autoreset`, the step that ends a game gives its rewards and `terminated` with the next
    game's observation, mask and player. Without it, an ended game ignores its action. An illegal
    action raises IllegalMoveError and changes no game, or with illegal="lose" loses its game.
    """

    def __init__(
        self,
        rules: _Rules = None,
        games: int = 1,
        *,
        autoreset: bool = True,
        illegal: Literal["raise", "lose"] = "raise",
        **keys: Unpack[_RuleKeys],
    ) -> None:
        if operator.index(games) < 0:
            raise InputError(f"the number of games cannot be {games}")
        if illegal not in ("raise", "lose"):
            raise InputError(f'illegal is "raise" or "lose", not {illegal!r}')
        self._adopt(
            _core.Games(_core.rules_to_play(rules, keys), games, autoreset, illegal == "lose")
        )

    def _adopt(self, games: _core.Games) -> None:
        rules = games.rules
        self._games, self._shape = games, (len(games), *rules.shape)
        self._actions = rules.cols if rules.gravity else math.prod(rules.shape)

    @property
    def rules(self) -> Rules:
        return self._games.rules

    @property
    def num_actions(self) -> int:
        """The columns under gravity, and else the cells."""
        return self._actions

    @property
    def state(self) -> State:
        """What the last `reset` or `step` returned."""
        return State(*self._games.state((*self._shape, 2)))

    @property
    def boards(self) -> NDArray[np.uint8]:
        """(n, *rules.shape): 0 empty, 1 X, 2 O."""
        return self._games.boards(False).reshape(self._shape)

    @property
    def final_boards(self) -> NDArray[np.uint8]:
        """As `boards`, the position in which each game last ended; empty if it never has."""
        return self._games.boards(True).reshape(self._shape)

    def reset(self, boards: ArrayLike | None = None, *, cells: Cells = None) -> State:
        """Starts from empty boards, from one board for each game, or from the same one for all.

        The counts of marks say who moves. A finished board is a game that has ended.
        """
        codes = None
        if boards is not None:
            stack = Boards(boards, self.rules, {}, cells)
            if stack.leading not in ((), (len(self),)):
                shape = stack.array.shape
                raise InputError(f"there are {len(self)} games, but the boards' shape is {shape}")
            codes = np.tile(stack.codes(0, stack.count), 1 if stack.leading else len(self))
        self._games.reset(codes)
        return self.state

    def step(self, actions: ArrayLike) -> State:
        """Takes one action in each game: a column under gravity, else row * cols + col."""
        array = unmasked(actions)
        if array.shape != self._shape[:1]:
            raise InputError(f"the actions' shape is {array.shape}, not ({len(self)},)")
        if array.dtype.kind not in "iu" and array.size:
            raise InputError(f"actions are integers, not {array.dtype}")
        self._games.step(
            np.ascontiguousarray(array, np.int32 if array.dtype == np.int32 else np.int64)
        )
        return self.state

    def __len__(self) -> int:
        return self._shape[0]

    def __repr__(self) -> str:
        return f"VectorEnv({self.rules!r}, {len(self)})"

    def __getstate__(self) -> str:
        return self._games.to_json()

    def __setstate__(self, state: str) -> None:
        self._adopt(_core.Games.from_json(state))


State.__module__ = VectorEnv.__module__ = "inarow"
