// Setting a board up by taps.

import type { JSX } from "preact";
import type { Cell, Rules } from "../package/index.js";
import { countOf, landing, markAt, withMark } from "./marks.js";
import type { Tool } from "./state.js";

const TOOLS: [Tool, string][] = [
  ["turns", "X, O in turn"],
  ["X", "Only X"],
  ["O", "Only O"],
  ["move", "Try moves"],
];

/** A tap takes a mark away, or puts one down. Under gravity only the top disc of a column can be taken. */
export function tapped(board: string, rules: Rules, cell: Cell, tool: Tool): string {
  const [first, second] = rules.first === "o" ? ["O", "X"] : ["X", "O"];
  const due = countOf(board, first) > countOf(board, second) ? second : first;
  const mark = tool === "X" || tool === "O" ? tool : due;
  const old = markAt(board, cell);
  const isCovered = rules.gravity && markAt(board, [cell[0] - 1, cell[1]]) !== ".";
  if (old !== "." && !isCovered)
    return withMark(board, cell, tool === "turns" || old === mark ? "." : mark);
  const place = rules.gravity ? landing(board, cell[1]) : cell;
  return place ? withMark(board, place, mark) : board;
}

export function Tools({ tool, choose }: { tool: Tool; choose: (tool: Tool) => void }): JSX.Element {
  return (
    <div class="tools" role="group" aria-label="What a tap on the board does">
      {TOOLS.map(([name, label]) => (
        <button aria-pressed={name === tool} onClick={() => choose(name)}>
          {label}
        </button>
      ))}
    </div>
  );
}
