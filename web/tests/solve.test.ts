import { expect, test, vi } from "vitest";
import { formats, inarow, solver, thrownBy } from "./built.js";

const { Game, check, replay } = inarow;
const { analyse, chances, chooseMove, resetSolver, review, solve } = solver;

test("a board, a verdict and a game have the same solution", () => {
  const board = "X../.O./..X";
  const solution = solve(board, { allMoves: true });
  expect(solution).toMatchObject({ value: "draw", plies: null });
  const losses = solution.options?.filter(({ value }) => value === "x_wins");
  expect(losses).toEqual(
    [
      [0, 2],
      [2, 0],
    ].map((cell) => ({ cell, value: "x_wins", plies: 4 })),
  );
  expect(solve(check(board), { allMoves: true })).toEqual(solution);
  expect(solve(new Game(undefined, { board }), { allMoves: true })).toEqual(solution);
});

test("the mover comes from the option, the record or the counts", () => {
  expect(solve("XX./OO./...")).toMatchObject({ value: "x_wins", plies: 1, best: [0, 2] });
  expect(solve("XX./OO./...", { turn: "o", weak: true })).toMatchObject({
    value: "o_wins",
    plies: null,
  });
  expect(solve({ board: "XX./.../...", turn: "x" }).plies).toBe(1);
  expect(thrownBy(() => solve("XX./.../..."))).toMatchObject({
    name: "InputError",
    hints: [{ name: "turn" }],
  });
});

test("a forbidden move has ended the game", () => {
  const verdict = replay("f8 a15 g8 c15 h10 e15 h9 g15 h8", { rules: "renju" });
  expect(solve(verdict)).toMatchObject({ value: "o_wins", plies: 0, best: null });
});

test("a search that has no time proves nothing, and the book needs none", () => {
  resetSolver({ book: false, memory: 1 });
  expect(solve(new Game("connect4"), { time: 0 }).value).toBeNull();
  resetSolver();
  expect(solve(new Game("connect4"), { time: Infinity })).toMatchObject({
    value: "x_wins",
    plies: 41,
    best: [5, 3],
  });
});

test("a review finds the blunder, and reports each move", () => {
  const progress = vi.fn();
  const moves = review("b2 b3 a1", { progress });
  expect(moves.map(({ blunder }) => blunder)).toEqual([false, true, false]);
  expect(moves[1]).toMatchObject({
    move: 2,
    player: "o",
    cell: [0, 1],
    before: "draw",
    after: "x_wins",
  });
  expect(progress).toHaveBeenCalledTimes(3);
});

test("the solver outlives a progress function that throws", () => {
  expect(() => review("b2 b3", { progress: () => solve("X../.../...") })).toThrow(
    /its own progress/,
  );
  expect(solve("X../.../...").value).toBe("draw");
});

test("perfect play draws with itself, and a seed repeats a move", () => {
  const game = new Game();
  for (let cell; (cell = chooseMove(game));) game.play(cell);
  expect(game.status).toBe("draw");
  const moves = (): string[] =>
    [1, 2, 3, 4, 5, 6].map((seed) => String(chooseMove(new Game(), { level: "easy", seed })));
  expect(moves()).toEqual(moves());
  expect(new Set(moves()).size).toBeGreaterThan(1);
});

test.each<[() => unknown, RegExp]>([
  [() => solve(new Game(), { time: -1 }), /time is/],
  [() => solve(new Game(), { rules: "connect4" }), /under other rules/],
  [() => chooseMove(new Game(), { level: "best" as "easy" }), /easy, medium, hard or perfect/],
  [() => resetSolver({ memory: 0 }), /memory is/],
])("a bad option is refused: %#", (attempt, message) => {
  expect(attempt).toThrow(inarow.InputError);
  expect(attempt).toThrow(message);
});

test("an analysis is exact where it is proven, and reports each deeper opinion", () => {
  expect(analyse("XX./OO./...", { top: 1 })).toMatchObject({
    chance: 1,
    candidates: [{ cell: [0, 2], chance: 1, value: "x_wins", line: [[0, 2]] }],
  });
  const verdict = replay("c3 d4 c5", { rules: "gomoku" });
  const progress = vi.fn();
  const analysis = analyse(verdict, { time: 0.2, progress });
  expect(progress).toHaveBeenLastCalledWith(analysis);
  expect(progress.mock.calls.length).toBeGreaterThan(1);
  expect(analysis.candidates.map(({ value }) => value)).toEqual([null, null, null]);
  expect(formats.sentences(verdict, { analysis }).join(" ")).toContain("Opinion, not proof");
  const fail = (): never => {
    throw new RangeError("enough");
  };
  expect(() => analyse(verdict, { time: 600, progress: fail })).toThrow(RangeError);
});

test("chances have one more than the moves, and are drawn", () => {
  expect(chances("b2 b3")).toEqual([0.5, 0.5, 1]);
  expect(formats.toSvg(replay("b2 b3"), { chances: [0.5, 0.5, 1] })).toContain("<polyline");
});

test("positions gives puzzles with their solutions, the same for a seed", () => {
  const options = { rules: "connect4", winIn: 2, count: 3, seed: 1 } as const;
  const puzzles = solver.positions("puzzles", options);
  expect(puzzles.map((it) => [it.solution?.plies, solver.solve(it).plies])).toEqual(
    new Array(3).fill([3, 3]),
  );
  expect(solver.positions("puzzles", options)).toEqual(puzzles);
  expect(solver.positions("all")).toHaveLength(5478);
  expect(() => solver.positions("all", { rules: "gomoku" })).toThrow(inarow.InputError);
});

test("only small games and Connect Four are surely within reach", () => {
  const games = ["tictactoe", "connect4", "gomoku", "qubic", "ultimate"] as const;
  expect(games.filter((it) => solver.isWithinReach(new inarow.Game(it)))).toEqual([
    "tictactoe",
    "connect4",
  ]);
});
