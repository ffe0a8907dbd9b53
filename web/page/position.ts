// All that a board may show.

import type { Cell, Player, Rules, Verdict } from "../package/index.js";
import type { Worth } from "./worth.js";

export interface Label {
  cell: Cell;
  text: string;
  /** What the move is proven to be worth, or else its rank among the best. */
  kind: Worth | "rank";
  spoken: string;
}

export interface Position extends Pick<Verdict, "small_boards" | "next_board"> {
  rules: Rules;
  /** Canonical text. */
  board: string;
  lines?: Cell[][];
  forbidden?: Cell[];
  /** The moves that led to it; a pass is null. */
  history?: (Cell | null)[];
  isNumbered?: boolean;
  /** A move that the rules turned down. */
  refused?: { player: Player; cell?: Cell };
  /** A point that a finger has aimed at. */
  aim?: Cell;
  /** The last move was a mistake. */
  mistaken?: boolean;
  best?: Cell | null;
  labels?: Label[];
}

export type Look = "paper" | "discs" | "stones";

export function lookOf({ gravity, k, cols }: Rules): Look {
  return gravity ? "discs" : k >= 5 && cols >= 9 ? "stones" : "paper";
}

/** In ultimate, the small boards in which the next move may be. */
export function openBoards({ small_boards: statuses = [], next_board: next }: Position): number[] {
  return statuses.flatMap((status, at) =>
    status === "ongoing" && (next === "any" || next === at) ? [at] : [],
  );
}

function cellsOfBoard(board: number): Cell[] {
  const [top, left] = [board - (board % 3), (board % 3) * 3];
  return Array.from({ length: 9 }, (_, place) => [top + Math.floor(place / 3), left + (place % 3)]);
}

/** What the picture shows on each cell beside its mark, for a screen reader. */
export function remarksOf(position: Position): Map<string, string> {
  const { lines = [], forbidden = [], refused, history, best, labels = [], rules } = position;
  const all = new Map<string, string>();
  function add(cell: Cell | null | undefined, remark: string): void {
    if (cell) all.set(cell.join(), `${all.get(cell.join()) ?? ""}, ${remark}`);
  }
  for (const cell of new Map(lines.flat().map((cell) => [cell.join(), cell])).values()) {
    add(cell, `in a ${rules.misere ? "losing" : "winning"} line`);
  }
  for (const cell of openBoards(position).flatMap(cellsOfBoard)) add(cell, "in an open board");
  for (const cell of forbidden) add(cell, "forbidden to X");
  for (const { cell, spoken } of labels) add(cell, spoken);
  if (position.isNumbered) history?.forEach((cell, at) => add(cell, `move ${at + 1}`));
  add(refused?.cell, "refused move");
  add(history?.at(-1), "last move");
  add(best, "best move");
  return all;
}

/** A sentence for each sign that is on the board. */
export function keyOf(position: Position): string[] {
  const { rules, forbidden = [], lines = [], refused, mistaken, best } = position;
  const colours = {
    paper: "",
    discs: "X is red and O is yellow.",
    stones: "X is black and O is white.",
  };
  return [
    colours[lookOf(rules)],
    forbidden.length > 0 && "A red cross is a point that renju forbids X.",
    openBoards(position).length > 0 && "The next move must be in a yellow board.",
    rules.misere && lines.length > 0 && "The red line loses.",
    refused?.cell && "The mark in a red ring was refused.",
    mistaken && "The move with a question mark was a mistake.",
    best && "The dotted ring is the best move.",
  ].filter((sentence): sentence is string => Boolean(sentence));
}
