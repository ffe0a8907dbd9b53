// All that a person has made or chosen on each screen. A screen's address is derived from this.

import { check, replay, type Game, type ReadOptions, type Verdict } from "../package/index.js";
import type { Level } from "../package/solve.js";
import type { Fields, Link, Use } from "./link.js";
import { settingsOf } from "./rules.js";
import { FOR_BOARDS, FOR_GAMES, only, readOptions, RULES, type Settings } from "./settings.js";
import { formatVariations, names, parseVariations, type Tree } from "./tree.js";
import { moveName } from "./words.js";

/** Something to read, and which of its records is shown. */
export interface Source {
  settings: Settings;
  text: string;
  files: File[] | null;
  index: number;
}

/** How long a search may take; 0 for none. */
type Seconds = number;

/** What every screen's board has. */
export interface View {
  tree: Tree;
  solve: Seconds;
  numbers: boolean;
  /** The solver answers a move in a variation. */
  replies: boolean;
}

/** What a tap on Check's board does: it sets up the next colour, or X, or O, or tries a move. */
export type Tool = "turns" | "X" | "O" | "move";

export interface CheckState extends Source, View {
  /** The text is a board that taps made. */
  isDrawn: boolean;
  tool: Tool;
}

export interface ReplayState extends Source, View {
  review: Seconds;
}

export interface PlayState extends View {
  settings: Settings;
  /** The board that the game began from, unless that was empty. */
  start: string;
  moves: string[];
  opponent: Level | null;
  side: "x" | "o";
  /** In a puzzle, the moves in which it must be won; else 0. */
  puzzle: number;
}

export interface States {
  check: CheckState;
  replay: ReplayState;
  play: PlayState;
}

export const LEVELS: Level[] = ["easy", "medium", "hard", "perfect"];
export const USUAL_SECONDS = 3;
const USUAL_REVIEW = 1;

function whole(text: string | undefined): number | null {
  return text && /^\d{1,9}$/.test(text) ? Number(text) : null;
}

function treeOf(fields: Fields): Tree {
  const at = whole(fields.at);
  if (fields.line) {
    // Earlier links hold one variation, which goes on from `at`, or from the end.
    const from = at ?? 10 ** 8;
    const variations = [{ from, moves: names(fields.line) }];
    return { variations, chosen: 1, at: from + (whole(fields.step) ?? 0) };
  }
  const variations = parseVariations(fields.variations ?? "");
  return { variations, chosen: Math.min(whole(fields.variation) ?? 0, variations.length), at };
}

function viewOf(fields: Fields): View {
  return {
    tree: treeOf(fields),
    solve: whole(fields.solve) ?? 0,
    numbers: fields.numbers === "1",
    replies: fields.replies !== "0",
  };
}

export const FROM_FIELDS: { [U in Use]: (fields: Fields) => States[U] } = {
  check: (fields) => ({
    ...viewOf(fields),
    settings: only(fields, FOR_BOARDS),
    text: fields.board ?? "",
    files: null,
    index: 0,
    isDrawn: false,
    tool: fields.solve || fields.variations ? "move" : "turns",
  }),
  replay: (fields) => ({
    ...viewOf(fields),
    settings: only(fields, FOR_GAMES),
    text: fields.moves ?? "",
    files: null,
    index: 0,
    review: whole(fields.review) ?? USUAL_REVIEW,
  }),
  play: (fields) => ({
    ...viewOf(fields),
    settings: only(fields, fields.start ? [...RULES, "turn", "next-board"] : RULES),
    start: fields.start ?? "",
    moves: names(fields.moves),
    opponent: LEVELS.find((level) => level === fields.opponent) ?? null,
    side: fields.side === "o" ? "o" : "x",
    puzzle: whole(fields.puzzle) ?? 0,
  }),
};

/** In earlier links a size and k meant no gravity, even on Connect Four's board. Their marks then float. */
function lacksGravity({ use, fields }: Link): boolean {
  const { rows, cols, k, game, gravity, board, start, moves } = fields;
  const floats = (
    read: (text: string, options: ReadOptions) => Verdict,
    text?: string,
  ): boolean => {
    const options = { rules: readOptions(fields).rules, onNote: () => {} };
    return Boolean(text) && read(text ?? "", options).fault?.kind === "floating";
  };
  try {
    if (!rows || !cols || !k || game || gravity) return false;
    return use === "check" || start ? floats(check, board ?? start) : floats(replay, moves);
  } catch {
    // The screen says what is wrong with the link.
    return false;
  }
}

export function stateOfLink(link: Link): States[Use] {
  return FROM_FIELDS[link.use]({ ...link.fields, ...(lacksGravity(link) && { gravity: "0" }) });
}

/** The state in which two friends go on with a game. */
export function stateOfGame(game: Game): PlayState {
  const { board, turn } = game.start;
  const first = game.copy();
  first.reset();
  const isSetUp = /[XO]/.test(board) || turn !== game.rules.first;
  const start = isSetUp && { start: board, turn, "next-board": first.nextBoard?.toString() };
  const moves = game.history.map((cell) => moveName(cell, game.rules)).join(" ");
  return FROM_FIELDS.play({ ...settingsOf(game.rules), ...start, moves });
}

function unlessZero(count: number): string | undefined {
  return count > 0 ? `${count}` : undefined;
}

function viewFields({ tree, solve, numbers, replies }: View): Fields {
  return {
    at: tree.at?.toString(),
    variation: unlessZero(tree.chosen),
    variations: formatVariations(tree.variations),
    solve: unlessZero(solve),
    numbers: numbers ? "1" : undefined,
    replies: replies ? undefined : "0",
  };
}

export function checkFields(state: CheckState): Fields {
  return { ...state.settings, ...viewFields(state), board: state.text };
}

export function replayFields(state: ReplayState): Fields {
  const review = state.review === USUAL_REVIEW ? undefined : `${state.review}`;
  return { ...state.settings, ...viewFields(state), moves: state.text, review };
}

export function playFields(state: PlayState): Fields {
  const { settings, start, moves, opponent, side, puzzle } = state;
  return {
    ...settings,
    ...viewFields(state),
    opponent: opponent ?? undefined,
    side: opponent && side === "o" ? side : undefined,
    puzzle: unlessZero(puzzle),
    start,
    moves: moves.join(" "),
  };
}

/** Whether to replace it would lose something that a person made. */
export function holdsWork(state: States[Use]): boolean {
  if (state.tree.variations.length > 0) return true;
  return "moves" in state
    ? state.moves.length > 0 || state.start !== ""
    : state.text.trim() !== "" || state.files !== null;
}
