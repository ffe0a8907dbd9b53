import itertools
import multiprocessing
import os
import signal
import threading
import tracemalloc

import numpy as np
import pytest

import inarow
from inarow import InputError, Legality, Rules, Status

EVERY = np.array(list(itertools.product(range(3), repeat=9)), np.uint8).reshape(-1, 3, 3)
EXPECTED = np.array([inarow.check(board).status for board in EVERY], np.uint8)
MANY = np.tile(EVERY, (100, 1, 1))


def test_published_counts():
    legal = inarow.legality(EVERY) == Legality.LEGAL
    assert np.bincount(inarow.status(EVERY)[legal]).tolist() == [4520, 626, 316, 0, 16]


@pytest.mark.parametrize("dtype", ["i1", "u1", "i2", ">i4", "i8", "u8", "f2", "f4", "f8", "O"])
def test_every_type(dtype):
    result = inarow.status(EVERY.astype(dtype))
    assert result.dtype == np.uint8 and np.array_equal(result, EXPECTED)


@pytest.mark.parametrize(
    "cells",
    [
        (0, 1, -1),
        (2, 0, 1),
        (0, 0.5, 1),
        " XO",
        (0, 1, 300),
        (np.nan, 1, 2),
        (b".", b"A", b"B"),
        np.array([7, 8, 9], np.longdouble),
    ],
)
def test_other_cells(cells):
    boards = np.array(list(cells))[EVERY]
    assert np.array_equal(inarow.status(boards, cells=cells), EXPECTED)
    assert inarow.check(boards[5000], cells=cells) == inarow.check(EVERY[5000])


def test_bools_and_signed_bytes():
    assert inarow.status(np.eye(3, dtype=bool)) == Status.X_WINS
    assert inarow.status(-np.eye(3, dtype=np.int8), cells=(0, 1, -1)) == Status.O_WINS


@pytest.mark.parametrize("dtype", [np.int8, np.int64])
def test_every_layout(dtype, tmp_path):
    boards = EVERY.astype(dtype)
    np.save(tmp_path / "boards.npy", boards)
    cube = boards.reshape(27, 27, 27, 3, 3)
    for array, expected in [
        (np.asfortranarray(boards), EXPECTED),
        (boards[::-3], EXPECTED[::-3]),
        (np.repeat(boards, 2, axis=2)[:, :, ::2], EXPECTED),
        (cube.transpose(2, 0, 1, 3, 4), EXPECTED.reshape(27, 27, 27).transpose(2, 0, 1)),
        (np.broadcast_to(boards[13], (4, 3, 3)), EXPECTED[[13] * 4]),
        (np.load(tmp_path / "boards.npy", mmap_mode="r"), EXPECTED),
        (boards[:0], EXPECTED[:0]),
        (boards[13].T, EXPECTED[13]),
        (boards[:50].tolist(), EXPECTED[:50]),
    ]:
        assert np.array_equal(inarow.status(array), expected)


def test_shapes_and_rules():
    assert np.array_equal(inarow.status(EVERY.reshape(-1, 9), "tictactoe"), EXPECTED)
    four = np.zeros((6, 7), np.int8)
    four[0, :4] = 1
    assert inarow.status(four) == Status.X_WINS
    assert inarow.status(four, Rules(6, 7, 5)) == Status.ONGOING
    for shape, rules in [((5, 9), None), ((9,), None), ((), None), ((2, 3, 3), "connect4")]:
        with pytest.raises(InputError):
            inarow.status(np.zeros(shape), rules)


def test_as_many_flat_boards_as_each_has_cells():
    assert inarow.status(np.zeros((225, 225)), "gomoku").shape == (225,)
    assert inarow.status(np.zeros((225, 225)), Rules(225, 225, 5)).shape == ()
    assert inarow.status(np.zeros((9, 9)), "tictactoe").shape == (9,)
    assert inarow.status(np.zeros((9, 9)), "gomoku").shape == ()
    with pytest.raises(InputError, match="361×361 boards or flat 19×19"):
        inarow.status(np.zeros((361, 361)), "gomoku")


@pytest.mark.parametrize("judge", [inarow.status, inarow.legality])
@pytest.mark.parametrize(("dtype", "value"), [("i1", 3), ("i8", 257), ("f4", 0.5), ("f8", np.nan)])
def test_the_first_bad_value_is_named(judge, dtype, value):
    boards = MANY.astype(dtype)
    boards[1_000_000, 2, 1] = boards[-1, 0, 0] = value
    with pytest.raises(InputError, match=rf"at \(1000000, 2, 1\) is {value},"):
        judge(boards, threads=3)


def test_values_that_would_wrap_or_hide():
    with pytest.raises(InputError, match="255"):
        inarow.status(np.full((3, 3), 255, np.uint8), cells=(0, 1, -1))
    masked = np.ma.masked_equal(EVERY, 2)
    for boards in [masked, list(masked[:3])]:
        with pytest.raises(InputError, match="masked"):
            inarow.status(boards)
    with pytest.raises(TypeError):
        inarow.status(EVERY, cells={0, 1, 2})
    for wrong in [{"cells": (0, 1, 1)}, {"cells": (0, 1)}, {"threads": 0}]:
        with pytest.raises(InputError):
            inarow.status(EVERY, **wrong)


@pytest.mark.parametrize("threads", [1, 2, 5, None])
def test_threads(threads):
    assert np.array_equal(inarow.status(MANY, threads=threads), np.tile(EXPECTED, 100))


@pytest.mark.parametrize("dtype", [np.int8, np.int64])
def test_memory_is_bounded(dtype):
    boards = np.broadcast_to(EVERY.astype(dtype), (300, *EVERY.shape))
    tracemalloc.start()
    result = inarow.status(boards, threads=2)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak - result.nbytes < 15e6 < boards.nbytes


def count_x_wins(_):
    return int((inarow.status(MANY, threads=2) == Status.X_WINS).sum())


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system cannot fork")
def test_a_forked_child_works_after_its_parent():
    expected = count_x_wins(None)
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(count_x_wins, range(2)).get(60) == [expected] * 2


@pytest.fixture
def interruptible():
    # A background job inherits a SIGINT that is ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_hours_of_work(threads, interruptible):
    boards = np.broadcast_to(np.zeros((1000, 1000), np.int8), (10**7, 1000, 1000))
    for judge in [inarow.status, inarow.legality]:
        with pytest.raises(KeyboardInterrupt):
            threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
            judge(boards, threads=threads)


def test_planes():
    planes = np.stack([EVERY == 2, EVERY == 0, EVERY == 1], axis=-1)
    assert np.array_equal(inarow.from_planes(planes, axis=-1, x=2, o=0), EVERY)
    assert np.array_equal(inarow.from_planes(planes[..., ::2], axis=-1, x=True, o=False), EVERY)
    floats = np.moveaxis(planes, -1, 1).astype(np.float32)
    assert np.array_equal(inarow.from_planes(floats, axis=1, x=-1, o=0), EVERY)
    floats[5, 0, 1, 2] = 0.5
    with pytest.raises(InputError, match=r"at \(5, 1, 2\)"):
        inarow.from_planes(floats, axis=1, x=2, o=0)
    with pytest.raises(InputError, match="not both 1"):
        inarow.from_planes(np.ones((2, 3, 3)), axis=0, x=0, o=1)
    with pytest.raises(InputError, match="no two planes"):
        inarow.from_planes(planes, axis=-1, x=2, o=-1)
