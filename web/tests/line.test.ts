// The caller's own board and marks, the guesses that are refused, and a caller's stack overflow.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { BUILT, inarow, solver, thrownBy } from "./built.js";

const { check, Game, winner, winningLine } = inarow;
const won = <T>(empty: T, x: T, o: T): T[][] => [
  [x, x, x],
  [o, o, empty],
  [empty, empty, empty],
];

test("winningLine gives the first line of the Rust referee", () => {
  let seed = 1;
  const below = (bound: number): number => (seed = (seed * 48271) % 2147483647) % bound;
  for (let round = 0; round < 3000; round++) {
    const [rows, cols] = [2 + below(8), 2 + below(8)];
    const k = 2 + below(Math.min(5, Math.max(rows, cols) - 1));
    const row = (): string[] => Array.from({ length: cols }, () => "..XXO".charAt(below(5)));
    const board = Array.from({ length: rows }, row);
    const [first] = check(board, { rows, cols, k, gravity: false, onNote() {} }).lines;
    expect(winningLine(board, { k, empty: "." })?.cells).toEqual(first);
    expect(winningLine(board.flat(), { k, empty: ".", cols })?.cells).toEqual(first);
    expect(
      winningLine(
        board.map((it) => it.join("")),
        { k, empty: "." },
      )?.cells,
    ).toEqual(first);
  }
});

test("winningLine guesses nothing", () => {
  expect(() => winningLine([[1, 1], [1]], { k: 2, empty: 0 })).toThrow("row 2");
  expect(() => winningLine([1, 1, 1], { k: 2, empty: 0 })).toThrow("cols");
  expect(() => winningLine([[1]], { k: 1 } as never)).toThrow("empty");
  expect(() => winningLine([[1]], { empty: 0 } as never)).toThrow("k");
  expect(winningLine(Int8Array.of(0, 7, 7, 0), { k: 2, empty: 0 })?.mark).toBe(7);
});

test("inarow/line stands alone, in under 1 KB gzipped", () => {
  const script = readFileSync(`${BUILT}/package/line.js`);
  expect(script.toString()).not.toContain("import ");
  expect(gzipSync(script).length).toBeLessThan(1000);
});

test.each<[unknown, unknown, unknown]>([
  [Symbol("empty"), Symbol("x"), Symbol("o")],
  [null, { name: "ana" }, { name: "kim" }],
  [".", "a", "A"],
])("cells may be any three values %#", (...values) => {
  const cells = values as [object, object, object];
  const board = won(...cells);
  expect(winningLine(board, { k: 3, empty: cells[0] })?.mark).toBe(cells[1]);
  expect(check(board, { cells }).board).toBe("XXX/OO./...");
  expect(winner(board.flat(), { cells, k: 3 })).toBe("x");
  expect(() => winner(won(cells[0], cells[1], {}), { cells })).toThrow(inarow.InputError);
});

test("no guess names a winner", () => {
  const five = Array.from({ length: 100 }, (_, at) => (at < 5 ? "X" : null));
  expect(thrownBy(() => winner(five))).toMatchObject({ hints: [{ name: "k" }] });
  expect([winner(five, { k: 5 }), winner(five, "tictactoe")]).toEqual(["x", null]);
  const board = five.map(() => null);
  for (const call of [
    () => solver.solve(check(board)),
    () => new Game({ size: 10 }),
    () => new Game(undefined, { board }),
  ]) {
    expect(call).toThrow("how many in a row");
  }
  expect(new Game("gomoku", { size: 9 }).rules).toMatchObject({ rows: 9, k: 5 });
  for (const signed of [
    [-1, -1, -1, 0, 0, -1, 1, 1, -1],
    [
      [-1, -1, -1],
      [0, 0, -1],
      [1, 1, -1],
    ],
  ]) {
    expect(() => winner(signed)).toThrow("-1 is the empty cell");
  }
});

test("a game is judged where it stands, by either copy of the package", () => {
  const required = createRequire(import.meta.url)(
    resolve(BUILT, "package/cjs/solve.js"),
  ) as typeof solver;
  const game = new Game();
  for (const move of ["a1", "b1", "a2", "b2"]) game.play(move);
  expect(required.solve(game)).toMatchObject({ value: "x_wins", plies: 1 });
  expect(solver.solve(game.toJSON())).toMatchObject({ value: "x_wins", best: [0, 0] });
  game.play("a3");
  expect([winner(game), check(JSON.stringify(game)).winner]).toEqual(["x", "x"]);
});

test("a stack overflow in the caller spoils no game", () => {
  const program = `
    import { Game, check } from "${resolve(BUILT, "package/index.js")}";
    import { solve } from "${resolve(BUILT, "package/solve.js")}";
    const game = new Game("connect4");
    game.dropIn(3);
    const calls = [() => game.legalMoves(), () => check("XO./.../..."), () => solve("XOX/XO./O.."),
      () => { game.dropIn(0); game.undo(); }];
    for (const call of calls) {
      let left = 300;
      const dive = () => { try { dive(); } catch (error) { if (left-- < 0) return; call(); throw error; } };
      try { dive(); } catch {}
      if (game.board.replace(/[./]/g, "").length !== game.history.length) throw new Error(game.board);
      while (game.history.length > 1) game.undo();
    }
    console.log(new Game().play("b2"), game.legalMoves().length, solve("XO./.../...").value);`;
  const printed = execFileSync(process.execPath, ["--input-type=module", "-e", program]);
  expect(printed.toString()).toBe("ongoing 7 x_wins\n");
});
