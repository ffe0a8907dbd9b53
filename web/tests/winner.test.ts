// The plain question, against the reader.

import { expect, test } from "vitest";
import type { BoardInput, Mark } from "../package/index.js";
import { inarow, thrownBy } from "./built.js";

const { check, InputError, winner } = inarow;

/** The winner, or "error". */
function outcome(ask: () => string | null): string | null {
  try {
    return ask();
  } catch (error) {
    if (error instanceof InputError) return "error";
    throw error;
  }
}

/** Text always goes through the reader. */
function byReader(board: BoardInput, rules?: "connect4" | "gomoku"): string | null {
  const verdict = check(JSON.stringify(board), { rules, onNote() {} });
  return verdict.status === "both" ? "error" : verdict.winner;
}

const CODINGS: Mark[][] = [
  [null, "X", "O"],
  ["", "x", "o"],
  [" ", "X", "O"],
  [0, 1, 2],
  [0, 1, -1],
];

test.each(CODINGS)("every 3×3 board of %j, %j and %j, flat and nested", (...marks) => {
  const wrong = [];
  for (let key = 0; key < 3 ** 9; key++) {
    const flat = Array.from({ length: 9 }, (_, at) => marks[Math.floor(key / 3 ** at) % 3]);
    const board = key % 2 ? flat : [flat.slice(0, 3), flat.slice(3, 6), flat.slice(6)];
    if (outcome(() => winner(board)) !== outcome(() => byReader(board))) wrong.push(board);
  }
  expect(wrong).toEqual([]);
});

test("mixed and strange values are left to the reader", () => {
  const values = [
    null,
    "",
    " ",
    ".",
    "-",
    "_",
    "X",
    "x",
    "O",
    "o",
    0,
    1,
    2,
    -1,
    3,
    0.5,
    "R",
    "1",
    "é",
    true,
  ];
  let seed = 1;
  const below = (count: number): number => (seed = (seed * 48271) % 2147483647) % count;
  for (let round = 0; round < 5000; round++) {
    const marks = [0, 1, 2, 3].map(() => values[below(values.length)]);
    const board = Array.from({ length: [9, 9, 16, 42, 10][round % 5] ?? 0 }, () => marks[below(4)]);
    expect([board, outcome(() => winner(board, { onNote() {} }))]).toEqual([
      board,
      outcome(() => byReader(board)),
    ]);
  }
});

test("it takes the rules alone, or the options of check", () => {
  const row = [1, 1, 1, 0, 2, 2, 0, 0];
  expect(winner(row, { rows: 2, cols: 4, k: 3 })).toBe("x");
  expect(winner(row, { rules: { rows: 2, cols: 4, k: 4 } })).toBeNull();
  expect(winner([1, 1, 1, 2, 2, 0, 0, 0, 0], { cells: [0, 2, 1] })).toBe("o");
  expect(
    winner(
      Int8Array.from({ length: 42 }, (_, at) => Number(at > 37)),
      "connect4",
    ),
  ).toBe("x");
  expect(winner("OOO/XX./X..")).toBe("o");
  expect(thrownBy(() => winner(Array(9).fill("X"), "connect4"))).toBeInstanceOf(InputError);
  expect(thrownBy(() => winner("XXX/OOO/..."))).toMatchObject({ kind: "ambiguous" });
});

test("every list of nine has the verdict of its text, which is the caller's own", () => {
  const quiet = { onNote: () => {} };
  const differing = [];
  for (let key = 0; key < 3 ** 9; key++) {
    const cells = Array.from({ length: 9 }, (_, at) => ".XO".charAt(Math.floor(key / 3 ** at) % 3));
    const expected = inarow.check(cells.join(""), quiet);
    if (!expected.legal) continue;
    const found = inarow.check(cells);
    if (JSON.stringify(found) !== JSON.stringify(expected)) differing.push(found.board);
    found.rules.k = 0;
    found.forbidden.push([0, 0]);
  }
  expect(differing).toEqual([]);
  expect(inarow.check([..."XXXXX...."]).legal).toBe(false);
});
