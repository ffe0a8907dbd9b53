// Canonical text, a cell at a time.

import type { Cell } from "../package/index.js";

export function markAt(board: string, [row, col]: Cell): string {
  return board.split("/")[row]?.[col] ?? ".";
}

export function withMark(board: string, [row, col]: Cell, mark: string): string {
  const change = (marks: string): string => marks.slice(0, col) + mark + marks.slice(col + 1);
  return board
    .split("/")
    .map((marks, at) => (at === row ? change(marks) : marks))
    .join("/");
}

/** The lowest empty cell of a column. */
export function landing(board: string, col: number): Cell | null {
  const row = board
    .split("/")
    .map((marks) => marks[col])
    .lastIndexOf(".");
  return row < 0 ? null : [row, col];
}

export function countOf(board: string, mark: string): number {
  return board.split(mark).length - 1;
}
