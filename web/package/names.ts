import type { Cell, Rules } from "./types.js";

function columnName(col: number): string {
  const last = String.fromCharCode(97 + (col % 26));
  return col < 26 ? last : columnName(Math.floor(col / 26) - 1) + last;
}

/** A cell as people name it and `play` reads it: `a1` is at the bottom left, and `2b3` is b3 of layer 2. */
export function cellName([row, col]: Readonly<Cell>, { rows, layers = 1 }: Rules): string {
  const layer = layers > 1 ? Math.floor(row / rows) + 1 : 0;
  return `${layer || ""}${columnName(col)}${(layer || 1) * rows - row}`;
}
