// Arrays of the usual marks, which need no reader.

import type { Cell, Verdict } from "./types.js";
import { factsOfNine, guard, held, plainMarks, setPlainOptions, statusByKey } from "./referee.js";

const MOST_CELLS = 2 ** 16;
/** Where the values that are no single character stand in `MARKS`. -1 stands just before 0. */
const [NOTHING, NULL, ZERO] = [128, 129, 131];

/** For each value, its code in two bits and above them its codings. A character stands at its number. */
const MARKS = new Uint8Array(ZERO + 3);
for (const [json, code, codings] of JSON.parse(plainMarks()) as [string, number, number][]) {
  MARKS[placeOf(JSON.parse(json))] = (codings << 2) | code;
}
const STATUS_BY_KEY = statusByKey();

/** By their codes. */
export const STATUSES = ["ongoing", "x_wins", "o_wins", "both", "draw"] as const;

/** Place 0, which is in no coding, for a value that is not plain. */
function placeOf(value: unknown): number {
  if (typeof value === "string") {
    if (value.length !== 1) return value.length === 0 ? NOTHING : 0;
    const character = value.charCodeAt(0);
    return character < NOTHING ? character : 0;
  }
  if (typeof value === "number")
    return (value | 0) === value && (value + 1) >>> 0 < 4 ? ZERO + value : 0;
  return value === null || value === undefined ? NULL : 0;
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

/** The base-3 key of a flat list of nine marks, or -1. */
function keyOfNine(cells: ArrayLike<unknown>): number {
  let [key, codings] = [0, 0xff];
  for (let index = 8; index >= 0; index--) {
    const mark = MARKS[placeOf(cells[index])] as number;
    key = 3 * key + (mark & 3);
    codings &= mark;
  }
  return (codings >> 2) & ((STATUS_BY_KEY[key] as number) >> 3) ? key : -1;
}

/** The code of its status, or -1. */
export function statusOfNine(cells: ArrayLike<unknown>): number {
  const key = keyOfNine(cells);
  return key < 0 ? -1 : (STATUS_BY_KEY[key] as number) & 7;
}

const PLAYERS = [null, "x", "o"] as const;
const ROWS = Array.from({ length: 27 }, (_, key) =>
  [1, 3, 9].map((unit) => ".XO"[Math.floor(key / unit) % 3]).join(""),
);
/** The module's answers so far, by key; zero where it has not been asked. */
const FACTS = new Int32Array(STATUS_BY_KEY.length);

/** Its verdict as tic-tac-toe, made from that of the `empty` board, if it is legal. */
export function verdictOfNine(cells: ArrayLike<unknown>, empty: Verdict): Verdict | undefined {
  const key = keyOfNine(cells);
  const facts = key < 0 ? -1 : (FACTS[key] ||= guard.call(() => factsOfNine(key)));
  if (facts < 0) return undefined;
  const cell = (bits: number): Cell => [Math.floor(((bits & 15) - 1) / 3), ((bits & 15) - 1) % 3];
  const lines: Cell[][] = [];
  for (let bits = facts >> 3; bits > 0; bits >>= 12)
    lines.push([cell(bits), cell(bits >> 4), cell(bits >> 8)]);
  const status = (STATUS_BY_KEY[key] as number) & 7;
  return {
    ...empty,
    rules: { ...empty.rules },
    board: `${ROWS[key % 27]}/${ROWS[Math.floor(key / 27) % 27]}/${ROWS[Math.floor(key / 729)]}`,
    status: STATUSES[status] as Verdict["status"],
    dead: (facts & 4) > 0,
    lines,
    forbidden: [],
    turn: PLAYERS[facts & 3] ?? null,
    extra: {},
    winner: PLAYERS[status] ?? null,
  };
}

let buffer = new Uint8Array(0);
let areOptionsPlain = false;

/** Calls `judge` with the shape, the codings and the codes of a flat or nested board of plain marks. */
export function withPlain<T>(
  board: unknown,
  options: string,
  judge: (rows: number, cols: number, codings: number, codes: Uint8Array) => T,
): T | undefined {
  if (!isList(board)) return undefined;
  const isNested = isList(board[0]);
  const rows = isNested ? board.length : 1;
  const cols = isNested ? (board[0] as ArrayLike<unknown>).length : board.length;
  if (rows * cols > MOST_CELLS) return undefined;
  if (buffer.length !== rows * cols) buffer = new Uint8Array(rows * cols);
  const codes = buffer;
  let codings = 0xff;
  for (let row = 0, at = 0; row < rows; row++) {
    const cells = isNested ? board[row] : board;
    if (!isList(cells) || cells.length !== cols) return undefined;
    for (let col = 0; col < cols; col++) {
      const mark = MARKS[placeOf(cells[col])] as number;
      codes[at++] = mark & 3;
      codings &= mark;
    }
  }
  if (codings < 4) return undefined;
  return guard.call(() => {
    if (options !== held.options) {
      areOptionsPlain = setPlainOptions(options);
      held.options = options;
    }
    return areOptionsPlain ? judge(isNested ? rows : 0, cols, codings >> 2, codes) : undefined;
  });
}
