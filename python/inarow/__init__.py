"""Who has won? A referee for tic-tac-toe, Connect Four, gomoku, renju and any k-in-a-row game.

>>> import inarow
>>> inarow.check("OOO/XX./X..").status
<Status.O_WINS: 2>
"""

from inarow import _core
from inarow._arrays import from_planes, legality, status
from inarow._core import Game, Rules, Verdict
from inarow._reading import check, check_all, replay, replay_all, standings
from inarow._types import Fault, IllegalMoveError, InputError, InputWarning, Legality, Status

__version__: str = _core.VERSION

__all__ = [
    "Fault",
    "Game",
    "IllegalMoveError",
    "InputError",
    "InputWarning",
    "Legality",
    "Rules",
    "Status",
    "Verdict",
    "check",
    "check_all",
    "from_planes",
    "legality",
    "replay",
    "replay_all",
    "standings",
    "status",
]
