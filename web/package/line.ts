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
    : ArrayBuffer.isView(item);
}

function rowsOf<T>(board: ArrayLike<unknown>, { empty, cols }: LineOptions<unknown>): Rows<T> {
  if (isRow(board[0], empty) && !Array.from(board).includes(empty)) return board as Rows<T>;
  const width = cols ?? Math.sqrt(board.length);
  if (board.length > 0 && !(width > 0 && width % 1 === 0 && board.length % width === 0)) {
    throw new RangeError("a flat board must be square, or fill rows of cols");
  }
  const rows = [];
  for (let at = 0; at < board.length; at += width) rows.push((board as T[]).slice(at, at + width));
  return rows;
}

/**
 * Where the first `k` marks in line that hold a cell begin, as a number that sorts in reading order; or -1.
 * It looks no further, so the time is linear whatever k is. `way` is 0 for a row, and else 2 more than the
 * step to the right.
 */
function runThrough<T>(rows: Rows<T>, row: number, col: number, way: number, k: number): number {
  const marks = rows[row]!;
  const mark = marks[col];
  const down = way ? 1 : 0;
  const right = way ? way - 2 : 1;
  let start = 0;
  while (start > 1 - k) {
    const c = col + right * (start - 1);
    if (c < 0 || c >= marks.length || rows[row + down * (start - 1)]![c] !== mark) break;
    start--;
  }
  const end = col + right * (start + k - 1);
  if (end < 0 || end >= marks.length || row + down * (start + k - 1) >= rows.length) return -1;
  for (let on = 1; on < start + k; on++) {
    if (rows[row + down * on]![col + right * on] !== mark) return -1;
  }
  return 4 * ((row + down * start) * marks.length + col + right * start) + way;
}

/** A comparison with a plain null is far quicker than one with any value. */
function isEmpty(cell: unknown, empty: unknown): boolean {
  return empty === null ? cell === null : cell === empty;
}

function lineFrom<T>(rows: Rows<T>, run: number, cols: number, k: number): WinningLine<T> {
  const way = run & 3;
  let col = (run >> 2) % cols;
  let row = ((run >> 2) - col) / cols;
  const mark = rows[row]![col] as T;
  const cells = new Array<[number, number]>(k);
  let length = 0;
  do {
    cells[length++] = [row, col];
    row += way ? 1 : 0;
    col += way ? way - 2 : 1;
  } while (length < k || (row < rows.length && col >= 0 && col < cols && rows[row]![col] === mark));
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
  const rows = Array.isArray(board[0]) ? (board as Rows<T>) : rowsOf<T>(board, options);
  const cols = options.cols ?? rows[0]?.length ?? 0;
  for (let row = 0; row < rows.length; row++) {
    if (rows[row]?.length !== cols) throw new RangeError(`row ${row + 1} is not ${cols} long`);
  }
  let first = -1;
  // A run of k holds a cell of every k-th column, if it lies in a row, and else of every k-th row.
  for (let row = 0, kthRow = k - 1; row < rows.length; row++) {
    const marks = rows[row]!;
    for (let col = k - 1; col < cols; col += k) {
      const run = isEmpty(marks[col], empty) ? -1 : runThrough(rows, row, col, 0, k);
      if (run >= 0 && (first < 0 || run < first)) first = run;
    }
    if (row < kthRow) continue;
    kthRow += k;
    for (let col = 0; col < cols; col++) {
      if (isEmpty(marks[col], empty)) continue;
      // A diagonal across a corner is too short.
      const below = rows.length - row;
      const lastWay = col + below < k ? 2 : 3;
      for (let way = cols - 1 - col + below < k ? 2 : 1; way <= lastWay; way++) {
        const run = runThrough(rows, row, col, way, k);
        if (run >= 0 && (first < 0 || run < first)) first = run;
      }
    }
  }
  return first < 0 ? null : lineFrom(rows, first, cols, k);
}
