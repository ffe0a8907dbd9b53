import operator
import pickle
import signal

import numpy as np
import pandas as pd
import polars as pl
import pytest

import inarow
from inarow import InputError, InputWarning, Status

ANSWERS = "pupil,board,winner\nana,XXX/OO./...,x\nkim,XO./.../...,O wins\nbo,XQ./.../...,x\n"
GAMES = "(;PB[ana]PW[kim]RU[renju]RE[W+R];B[hh];W[])(;PB[kim]PW[ana]RU[renju]RE[0];B[ii];W[ii])"


def test_marking_a_file_or_a_frame(tmp_path):
    path = tmp_path / "answers.csv"
    path.write_text(ANSWERS)
    for table in [ANSWERS, path, str(path), pd.read_csv(path), pl.read_csv(path)]:
        right, wrong, broken = inarow.check_all(table, claim="winner")
        assert (right.agrees, wrong.agrees, wrong.recorded) == (True, False, Status.O_WINS)
        assert wrong.extra == {"pupil": "kim", "winner": "O wins"}
        assert "because O has no line" in str(wrong)
        assert broken.to_dict()["extra"]["pupil"] == "bo" and "cells=" in str(broken)


def test_results_go_straight_into_frames():
    for results in [inarow.check_all(ANSWERS, claim="winner"), inarow.replay_all(GAMES)]:
        rows = [result.to_dict() for result in results]
        assert len(pd.DataFrame(rows)) == len(pl.DataFrame(rows)) == len(rows) > 1


def test_the_whole_record():
    resigned, stopped = inarow.replay_all(GAMES)
    assert (resigned.history, resigned.end) == ([(7, 7), None], "resignation")
    assert (resigned.players, stopped.end) == ({"x": "ana", "o": "kim"}, "bad_move")
    game = resigned.game()
    assert game.undo() and game.turn == "o" and resigned.moves == 2
    for verdict in [resigned, stopped]:
        assert all(hasattr(verdict, name) for name in verdict.to_dict())
        assert inarow.replay(verdict.to_sgf()).to_dict() == verdict.to_dict()
        assert pickle.loads(pickle.dumps(verdict)).to_sgf() == verdict.to_sgf()


def test_standings():
    kim = {"player": "kim", "games": 2, "wins": 1, "draws": 1, "losses": 0, "points": 1.5}
    assert inarow.standings(GAMES)[0] == inarow.standings(inarow.replay_all(GAMES))[0] == kim
    with pytest.warns(InputWarning, match="left out"):
        assert inarow.standings(GAMES + "(;B[q])")[0] == kim


def test_names_are_decoded_once():
    sgf = "(;CA[ISO-8859-1]PB[René];B[hh])"
    assert inarow.replay(sgf).players == inarow.replay(sgf.encode("latin-1")).players


def test_keywords_and_advice_in_pythons_words():
    assert inarow.replay("3 0 0", "connect4", base=0).history == [(5, 3), (5, 0), (4, 0)]
    assert inarow.replay("j1", "gomoku", skip_i=True).history == [(14, 8)]
    assert inarow.check("a,b\nX../.../...,.X./.../...", columns="b").board == ".X./.../..."
    upside_down = np.eye(1, 42).reshape(6, 7)
    with pytest.warns(InputWarning, match='order="rows-up"'):
        assert not inarow.check(upside_down).legal
    assert inarow.check(upside_down, order="rows-up").legal
    with pytest.warns(InputWarning, match="Pente.*rule="):
        inarow.replay("(;RU[Pente];B[hh])")
    with pytest.raises(InputError, match='"--size'):
        inarow.check("--size/.../...")
    with pytest.raises(InputError, match=r"inarow\.from_planes"):
        inarow.check(np.stack([np.eye(3), np.eye(3, k=1)]))
    assert "--" not in inarow.check("O../.../...").fault.message


@pytest.mark.parametrize("missing", [np.ma.masked, pd.NA])
@pytest.mark.parametrize("judge", [inarow.check, inarow.status])
def test_a_missing_cell_is_refused_by_its_place(judge, missing):
    with pytest.raises(InputError, match=r"at \(0, 1, 2\)"):
        judge([[[1, 0, 0], [0, 2, missing], [0, 0, 0]]])


@pytest.mark.parametrize("question", ["legal_moves", "forbidden_points"])
def test_ctrl_c_is_heard_on_a_huge_board(question):
    marks = np.random.default_rng(1).choice(3, (4096, 4096), p=[0.985, 0.015, 0]).astype(np.uint8)
    game = inarow.Game(inarow.Rules(4096, 4096, 5, rule="renju"), board=marks, turn="x")
    answers = []
    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, 0.05)
            # All of this runs in C, so Python itself would see the signal only after the answer.
            answers.extend(map(operator.methodcaller(question), [game]))
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)
    assert answers == []


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame, pl.LazyFrame])
@pytest.mark.parametrize("name", ["board", "position", "0"])
def test_a_frame_of_one_column(frame, name):
    boards = ["XXX/OO./...", "XO./.../..."]
    assert [it.board for it in inarow.check_all(frame({name: boards}))] == boards
    assert [it.moves for it in inarow.replay_all(frame({name: ["b2, a1", "b2"]}))] == [2, 1]


@pytest.mark.parametrize("mode", ["r", "rb"])
def test_an_open_file_reads_as_its_path_does(tmp_path, mode):
    path = tmp_path / "boards.csv"
    path.write_text('id,board\n7,"XXX\nOO.\n..."\n8,XO./.../...\n')
    with path.open(mode) as file:
        read = [verdict.to_dict() for verdict in inarow.check_all(file)]
    assert len(read) == 2 and read == [verdict.to_dict() for verdict in inarow.check_all(path)]
