"""Who has won? A referee for tic-tac-toe, Connect Four, gomoku, renju and any k-in-a-row game.

>>> import inarow
>>> inarow.winner("OOO/XX./X..")
'o'
"""

from inarow import _core
from inarow._arrays import from_planes, legality, status
from inarow._core import Game, Rules, Verdict, check, replay, winner, winning_line
from inarow._env import State, VectorEnv
from inarow._positions import Mistake, find_mistake, positions
from inarow._proofs import Proof, prove, read_proof
from inarow._reading import check_all, replay_all, standings
from inarow._results import Analysis, Candidate, MoveValue, ReviewedMove, Shortfall, Solution
from inarow._solving import (
    Solver,
    action_values,
    analyse,
    chances,
    choose_move,
    choose_moves,
    review,
    solve,
    values,
)
from inarow._training import canonical, legal_moves, symmetries, to_planes, winning_moves
from inarow._types import (
    ActionValue,
    Fault,
    Hint,
    IllegalMoveError,
    InputError,
    InputWarning,
    Legality,
    Place,
    Status,
    WinningLine,
)

__version__: str = _core.VERSION

__all__ = [
    "ActionValue",
    "Analysis",
    "Candidate",
    "Fault",
    "Game",
    "Hint",
    "IllegalMoveError",
    "InputError",
    "InputWarning",
    "Legality",
    "Mistake",
    "MoveValue",
    "Place",
    "Proof",
    "ReviewedMove",
    "Rules",
    "Shortfall",
    "Solution",
    "Solver",
    "State",
    "Status",
    "VectorEnv",
    "Verdict",
    "WinningLine",
    "action_values",
    "analyse",
    "canonical",
    "chances",
    "check",
    "check_all",
    "choose_move",
    "choose_moves",
    "find_mistake",
    "from_planes",
    "legal_moves",
    "legality",
    "positions",
    "prove",
    "read_proof",
    "replay",
    "replay_all",
    "review",
    "solve",
    "standings",
    "status",
    "symmetries",
    "to_planes",
    "values",
    "winner",
    "winning_line",
    "winning_moves",
]
