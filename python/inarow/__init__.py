"""Who has won? A referee for tic-tac-toe, Connect Four, gomoku, renju and any k-in-a-row game.

>>> import inarow
>>> inarow.check("OOO/XX./X..").status
<Status.O_WINS: 2>
"""

from inarow import _core
from inarow._arrays import from_planes, legality, status
from inarow._core import Game, Rules, Verdict
from inarow._env import State, VectorEnv
from inarow._reading import check, check_all, replay, replay_all, standings
from inarow._solving import MoveValue, ReviewedMove, Solution, Solver, action_values, review, solve
from inarow._training import canonical, legal_moves, symmetries, to_planes, winning_moves
from inarow._types import (
    ActionValue,
    Fault,
    IllegalMoveError,
    InputError,
    InputWarning,
    Legality,
    Status,
)

__version__: str = _core.VERSION

__all__ = [
    "ActionValue",
    "Fault",
    "Game",
    "IllegalMoveError",
    "InputError",
    "InputWarning",
    "Legality",
    "MoveValue",
    "ReviewedMove",
    "Rules",
    "Solution",
    "Solver",
    "State",
    "Status",
    "VectorEnv",
    "Verdict",
    "action_values",
    "canonical",
    "check",
    "check_all",
    "from_planes",
    "legal_moves",
    "legality",
    "replay",
    "replay_all",
    "review",
    "solve",
    "standings",
    "status",
    "symmetries",
    "to_planes",
    "winning_moves",
]
