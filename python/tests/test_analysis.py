import pickle

import pytest

import inarow
from inarow import Analysis, Candidate, InputError, Status


def test_a_solved_position_has_exact_chances():
    analysis = inarow.analyse("XX./OO./...", top=2)
    assert analysis.chance == 1
    assert analysis.candidates[0] == Candidate((0, 2), 1, Status.X_WINS, [(0, 2)])
    assert [move.value for move in analysis.candidates] == [Status.X_WINS, Status.DRAW]
    assert analysis.to_dict()["candidates"][0]["value"] == "x_wins"
    assert pickle.loads(pickle.dumps(analysis)) == analysis
    assert inarow.analyse("XX./OO./...", turn="o").chance == 0
    assert inarow.analyse("XXX/OO./...") == Analysis(1, [], 0, 0)


def test_each_deeper_opinion_is_reported_and_called_one():
    verdict, reports = inarow.replay("c3 d4 c5", "gomoku"), []
    analysis = inarow.analyse(verdict, time=0.1, progress=reports.append)
    assert reports[-1] == analysis and len(reports) > 1
    assert 0 < analysis.chance < 1 and analysis.chance != 0.5
    assert [move.value for move in analysis.candidates] == [None] * 3
    assert any(it.startswith("Opinion") for it in verdict.sentences(analysis=analysis))


def test_an_error_in_progress_stops_the_search():
    with pytest.raises(ZeroDivisionError):
        inarow.analyse(inarow.Game("gomoku"), time=600, progress=lambda _: 1 / 0)


@pytest.mark.parametrize(
    "board, options", [("XX./.../...", {}), ("XXX/OOO/...", {}), ("X../.../...", {"top": 0})]
)
def test_a_question_with_no_answer_is_refused(board, options):
    with pytest.raises(InputError):
        inarow.analyse(board, **options)


def test_chances_have_one_more_than_the_moves():
    calls = []
    assert inarow.chances("b2 b3", progress=lambda: calls.append(1)) == [0.5, 0.5, 1]
    assert len(calls) == 3
    assert "50* 50* 100*" in inarow.replay("b2 b3").sentences(chances=[0.5, 0.5, 1])[0]
