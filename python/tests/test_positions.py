import enum

import numpy as np
import pytest
from mistaken import MISTAKEN, RIGHT

import inarow
from inarow import ActionValue, Game, InputError, Legality, Rules, Status, positions

GAMES = {"tictactoe": 3, "connect4": 4, "gomoku": 5}
# On 3×3 a line fills its row, and every diagonal is a main one.
CANNOT_SHOW_ON_THREE = {
    "only main diagonals",
    "diagonals only from the top",
    "rows for columns",
    "counts a whole line",
    "skips empty cells",
    "skips the opponent",
    "exactly k",
}
EVERY_RULE = [
    "tictactoe",
    "connect4",
    "renju",
    "caro",
    "qubic",
    "ultimate",
    Rules(4, 5, 3, misere=True, first="o"),
]


def text(board):
    return "/".join("".join(".XO"[code] for code in row) for row in board)


def has_no_repeats(boards):
    return len(np.unique(boards, axis=0)) == len(boards)


def test_all_gives_the_published_counts():
    boards = positions("all")
    assert len(boards) == 5478 and has_no_repeats(boards)
    assert np.all(np.diff(np.count_nonzero(boards, axis=(1, 2))) >= 0)
    canonical = positions("all", canonical=True)
    assert len(canonical) == 765 and np.array_equal(canonical, inarow.canonical(canonical))
    assert len(positions("all", "connect4", marks=8)) == 184_275
    assert len(positions("all", "gomoku", marks=(1, 2))) == 225 + 225 * 224


@pytest.mark.parametrize(
    "rules", ["ultimate", Rules(3, 4, 3, gravity=True), Rules(2, 2, 2, layers=2)]
)
def test_all_agrees_with_a_walk_of_games(rules):
    game, seen = Game(rules), set()

    def walk(depth):
        seen.add(game.board)
        for cell in game.legal_moves() if depth else []:
            game.play(cell)
            walk(depth - 1)
            game.undo()

    depth = 4 if rules == "ultimate" else 7
    walk(depth)
    boards = positions("all", rules, marks=(0, depth))
    assert sorted(text(it.reshape(-1, it.shape[-1])) for it in boards) == sorted(seen)


@pytest.mark.parametrize("rules", EVERY_RULE)
@pytest.mark.parametrize("kind", ["random", "tricky"])
def test_positions_are_legal_different_and_repeatable(kind, rules):
    boards = positions(kind, rules, seed=1)
    assert len(boards) >= 100 and has_no_repeats(boards)
    assert set(inarow.legality(boards, rules)) <= {Legality.LEGAL, Legality.UNDECIDED}
    assert np.array_equal(boards, positions(kind, rules, seed=1))


@pytest.mark.parametrize("rules, lines", [("tictactoe", 8), ("connect4", 69), ("gomoku", 572)])
def test_tricky_has_a_win_on_every_line_and_full_boards(rules, lines):
    boards = positions("tricky", rules, seed=2)
    found = (inarow.winning_line(it.tolist(), k=GAMES[rules], empty=0) for it in boards)
    wins = {(it.mark, *it.cells) for it in found if it and len(it.cells) == GAMES[rules]}
    assert len(wins) == 2 * lines
    full = set(inarow.status(boards[boards.all(axis=(1, 2))], rules))
    assert Status.DRAW in full and len(full) == 2


@pytest.mark.parametrize(
    "rules, win_in", [*((it, 2) for it in EVERY_RULE if it != "ultimate"), ("connect4", 4)]
)
def test_a_puzzle_has_one_soonest_win(rules, win_in):
    boards = positions("puzzles", rules, win_in=win_in, count=5, seed=3)
    plies = 2 * win_in - (not getattr(rules, "misere", False))
    values = inarow.action_values(boards, rules, distance=True, time=0.1)
    assert np.all(np.sum(values == plies, axis=1) == 1)
    assert not np.any((values > 0) & (values < plies))


def test_every_puzzle_of_tic_tac_toe_is_found():
    boards = positions("all")
    values = inarow.action_values(boards, distance=True)
    is_puzzle = (np.sum(values == 3, axis=1) == 1) & ~np.any(values == 1, axis=1)
    found = positions("puzzles", count=int(is_puzzle.sum()))
    assert set(map(text, found)) == set(map(text, boards[is_puzzle]))
    with pytest.raises(InputError, match=f"only {is_puzzle.sum()} such puzzles"):
        positions("puzzles", count=len(found) + 1)


@pytest.mark.parametrize(
    "kind, options, message",
    [
        ("all", {"game": "connect4"}, "ask for"),
        ("all", {"size": 4096, "k": 5}, "ask for"),
        ("all", {"count": 3}, "no option count"),
        ("random", {"count": 6000}, "only 5478"),
        ("random", {"game": "gomoku", "marks": 1, "count": 226}, "only 225"),
        ("random", {"marks": (5, 4)}, "marks is"),
        ("puzzles", {"win_in": 6}, "long enough"),
        ("puzzles", {"win_in": 0}, "from 1"),
        ("some", {}, "all, random, tricky or puzzles"),
    ],
)
def test_what_cannot_be_met_is_refused(kind, options, message):
    with pytest.raises(InputError, match=message):
        positions(kind, **options)


def mistake_of(check, game):
    return inarow.find_mistake(lambda board: check(board, GAMES[game]), game, cells=".XO")


@pytest.mark.parametrize("game", GAMES)
def test_right_checks_pass(game):
    assert mistake_of(RIGHT["lines"], game) is None
    assert inarow.find_mistake(inarow.winner, game) is None


@pytest.mark.parametrize("game", ["tictactoe", "connect4"])
@pytest.mark.parametrize("name", MISTAKEN)
def test_every_mistake_is_caught(name, game):
    found = mistake_of(MISTAKEN[name], game)
    assert (found is None) == (game == "tictactoe" and name in CANNOT_SHOW_ON_THREE)
    if found:
        verdict = inarow.check(found.board, game)
        assert verdict.legal and verdict.status == found.expected
        assert found.got == MISTAKEN[name](found.board.split("/"), GAMES[game])
    if found and game == "tictactoe":
        fewer = positions("all", marks=(0, 8 - found.board.count(".")))
        for board in (text(it).split("/") for it in fewer):
            assert MISTAKEN[name](board, 3) in (RIGHT["lines"](board, 3), None)
            assert MISTAKEN[name](board, 3) or RIGHT["lines"](board, 3) in ("draw", None)


def test_a_check_may_use_its_own_cells_and_words():
    piece = enum.Enum("Piece", "NONE BLUE RED")
    cells = tuple(piece)

    def winner(board):
        line = inarow.winning_line(board, k=3, empty=piece.NONE)
        return line.mark if line else piece.NONE

    assert inarow.find_mistake(winner, cells=cells) is None
    assert inarow.find_mistake(lambda it: winner(it) != piece.NONE, cells=cells) is None
    assert inarow.find_mistake(lambda it: inarow.check(it).status) is None
    assert inarow.find_mistake(lambda _: True).to_dict() == {
        "board": ".../.../...",
        "expected": "ongoing",
        "got": True,
    }
    with pytest.raises(InputError, match="maybe"):
        inarow.find_mistake(lambda _: "maybe")
    with pytest.raises(IndexError):
        inarow.find_mistake(lambda board: board[3])


@pytest.mark.parametrize("distance", [False, True])
def test_a_value_is_that_of_the_best_action(distance):
    early = positions("random", "connect4", marks=(0, 8), count=40, seed=1)
    late = positions("random", "connect4", marks=(20, 42), count=200, seed=1)
    for rules, boards in [("tictactoe", positions("all")), ("connect4", np.vstack([early, late]))]:
        each = inarow.action_values(boards, rules, distance=distance).astype(int)
        worth = np.where(each == ActionValue.ILLEGAL, -2000, np.sign(each) * 1000 - each)
        expected = np.take_along_axis(each, worth.argmax(1)[:, None], 1)[:, 0]
        assert np.array_equal(inarow.values(boards, rules, distance=distance), expected)


@pytest.mark.parametrize("rules, marks", [("connect4", (18, 42)), ("gomoku", (4, 40))])
def test_threads_change_no_move_and_progress_counts_boards(rules, marks):
    boards, calls = positions("random", rules, marks=marks, count=60, seed=4), []
    boards = np.stack([boards, boards[::-1]])
    one = inarow.choose_moves(boards, rules, level="hard", seed=5)
    three = inarow.choose_moves(
        boards, rules, level="hard", seed=5, threads=3, progress=lambda: calls.append(1)
    )
    assert np.array_equal(one, three) and len(calls) == 120
    legal = inarow.legal_moves(boards[0], rules)
    assert np.array_equal(one[0] >= 0, legal.any(1))
    assert legal[np.arange(60), one[0]][one[0] >= 0].all()


def test_an_error_in_progress_stops_every_thread():
    boards = np.concatenate([positions("all", "gomoku", marks=0), positions("random", "gomoku")])
    with pytest.raises(ZeroDivisionError):
        inarow.values(boards, "gomoku", time=None, threads=2, progress=lambda: 1 / 0)
