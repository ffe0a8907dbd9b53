// This file imports nothing, so it runs where WebAssembly does not.

export interface LineOptions<T> {
  /** How many in a row win. */
  k: number;
  /** What an empty cell holds. Any other value is a mark. */
  empty: T;
  /** The width of a flat board that is not square. */
  cols?: number;
}

export interface WinningLine<T> {
  mark: T;
  /** The whole run in reading order, as rows and columns from 0. */
  cells: [row: number, col: number][];
}

type Rows<T> = readonly ArrayLike<T>[];

function isRow(item: unknown, empty: unknown): boolean {
  return typeof item === "string"
    ? item.length > 1 && (empty as string | null)?.length === 1
    : Array.isArray(item) || ArrayBuffer.isView(item);
}

function rowsOf<T>(board: ArrayLike<unknown>, { empty, cols }: LineOptions<unknown>): Rows<T> {
  const first = board[0];
  if (Array.isArray(first) || (isRow(first, empty) && !Array.from(board).includes(empty))) {
    return board as Rows<T>;
  }
  const width = cols ?? Math.sqrt(board.length);
  if (board.length > 0 && !(width > 0 && width % 1 === 0 && board.length % width === 0)) {
    throw new RangeError("a flat board must be square, or fill rows of cols");
  }
  const rows = [];
  for (let at = 0; at < board.length; at += width) rows.push((board as T[]).slice(at, at + width));
  return rows;
}

/** The run that begins at a cell, if it is long enough. */
function runFrom<T>(
  rows: Rows<T>,
  row: number,
  col: number,
  down: number,
  right: number,
  k: number,
): WinningLine<T> | null {
  const mark = rows[row]![col] as T;
  let length = 1;
  const holds = (steps: number): boolean => {
    const r = row + down * steps,
      c = col + right * steps;
    return r >= 0 && c >= 0 && r < rows.length && c < rows[r]!.length && rows[r]![c] === mark;
  };
  while (holds(length) && (length > 1 || !holds(-1))) length++;
  if (length < k) return null;
  const cells: [number, number][] = [];
  for (let at = 0; at < length; at++) cells.push([row + down * at, col + right * at]);
  return { mark, cells };
}

/**
 * The first run of `k` or more equal marks in reading order, or null. The board is an array of rows, or a
 * flat array that is square or has `cols`. Cells are compared with `===`.
 * @throws TypeError or RangeError for a missing option, or for rows of different lengths.
 */
export function winningLine<T, Empty = T>(
  board: readonly (readonly T[])[] | Rows<T>,
  options: LineOptions<Empty>,
): WinningLine<T> | null;
export function winningLine<T, Empty = T>(
  board: ArrayLike<T>,
  options: LineOptions<Empty>,
): WinningLine<T> | null;
export function winningLine<T>(
  board: ArrayLike<unknown>,
  options: LineOptions<unknown>,
): WinningLine<T> | null {
  const { k, empty } = options;
  if (!(Number.isInteger(k) && k > 0 && (empty !== undefined || "empty" in options))) {
    throw new TypeError("give empty, and k from 1");
  }
  const rows = rowsOf<T>(board, options);
  const cols = options.cols ?? rows[0]?.length ?? 0;
  for (let row = 0; row < rows.length; row++) {
    if (rows[row]?.length !== cols) throw new RangeError(`row ${row + 1} is not ${cols} long`);
  }
  const reach = k - 1;
  for (let row = 0; row < rows.length; row++) {
    const marks = rows[row]!;
    const goesDown = row + reach < rows.length;
    const last = goesDown ? rows[row + reach]! : marks;
    for (let col = 0; col < cols; col++) {
      const mark = marks[col];
      if (mark === empty) continue;
      const goesRight = col + reach < cols;
      const line =
        (goesRight && marks[col + reach] === mark && runFrom(rows, row, col, 0, 1, k)) ||
        (goesDown &&
          ((col >= reach && last[col - reach] === mark && runFrom(rows, row, col, 1, -1, k)) ||
            (last[col] === mark && runFrom(rows, row, col, 1, 0, k)) ||
            (goesRight && last[col + reach] === mark && runFrom(rows, row, col, 1, 1, k))));
      if (line) return line;
    }
  }
  return null;
}
