// A board of plain marks skips the readers of text, which would take many times as long over its JSON.

export interface Indexed {
  shape: Uint32Array;
  /** The spellings of the values that occur, with commas between. */
  marks: string;
  /** For each cell, its index into the marks. */
  cells: Uint8Array;
}

const MOST_CELLS = 4096 ** 2;
const MOST_MARKS = 8;

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

/** Longer strings may be rows, and other values may be nested, so those are left to the readers. */
function spelled(mark: unknown): string | null {
  if (mark === null || mark === undefined) return "null";
  if (typeof mark === "number")
    return Number.isInteger(mark) && Math.abs(mark) < 10 ? `${mark}` : null;
  return typeof mark === "string" && /^[a-z.]?$/i.test(mark) ? mark : null;
}

/** Null for anything but a flat or rectangular array of small numbers, letters and nulls. */
export function indexed(board: unknown): Indexed | null {
  if (!isList(board) || board.length > MOST_CELLS) return null;
  const isNested = isList(board[0]);
  const rows = isNested ? board : [board];
  const cols = (rows[0] as ArrayLike<unknown>).length;
  if (cols === 0 || rows.length * cols > MOST_CELLS) return null;
  const cells = new Uint8Array(rows.length * cols);
  const values: unknown[] = [];
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    if (!isList(row) || row.length !== cols) return null;
    for (let col = 0; col < cols; col++) {
      const known = values.indexOf(row[col]);
      if (known < 0 && values.length === MOST_MARKS) return null;
      cells[index * cols + col] = known < 0 ? values.push(row[col]) - 1 : known;
    }
  }
  const marks = values.map(spelled);
  if (marks.includes(null)) return null;
  return {
    shape: Uint32Array.from(isNested ? [rows.length, cols] : [cols]),
    marks: marks.join(),
    cells,
  };
}
