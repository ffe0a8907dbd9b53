// All that a person has made or chosen on each screen. A screen's address is derived from this.

import type { Verdict } from "../package/index.js";
import type { Level } from "../package/solve.js";
import type { Fields, Use } from "./link.js";
import { FOR_BOARDS, FOR_GAMES, only, RULES, settingsOf, type Settings } from "./settings.js";

/** Something to read, and which of its records is shown. */
export interface Source {
  settings: Settings;
  text: string;
  files: File[] | null;
  index: number;
}

/** The longest search that was asked for, in seconds; 0 for none. */
type Seconds = number;

export interface CheckState extends Source {
  /** The text is a board that clicks made. */
  isDrawn: boolean;
  solve: Seconds;
}

export interface ReplayState extends Source {
  /** How many moves are shown; null for all. */
  at: number | null;
  solve: Seconds;
  review: Seconds;
  /** Other moves that go on from `at`, and how many of them are shown. */
  variation: { moves: string[]; step: number } | null;
}

export interface PlayState {
  settings: Settings;
  /** The board that the game began from, unless that was empty. */
  start: string;
  moves: string[];
  opponent: Level | null;
  side: "x" | "o";
  solve: Seconds;
}

export interface States {
  check: CheckState;
  replay: ReplayState;
  play: PlayState;
}

export const LEVELS: Level[] = ["easy", "medium", "hard", "perfect"];
const USUAL_REVIEW = 1;

function whole(text: string | undefined): number | null {
  return text && /^\d{1,9}$/.test(text) ? Number(text) : null;
}

function names(text = ""): string[] {
  return text.split(" ").filter(Boolean);
}

export const FROM_LINK: { [U in Use]: (fields: Fields) => States[U] } = {
  check: (fields) => ({
    settings: only(fields, FOR_BOARDS),
    text: fields.board ?? "",
    files: null,
    index: 0,
    isDrawn: false,
    solve: whole(fields.solve) ?? 0,
  }),
  replay: (fields) => ({
    settings: only(fields, FOR_GAMES),
    text: fields.moves ?? "",
    files: null,
    index: 0,
    at: whole(fields.at),
    solve: whole(fields.solve) ?? 0,
    review: whole(fields.review) ?? USUAL_REVIEW,
    variation: fields.line ? { moves: names(fields.line), step: whole(fields.step) ?? 0 } : null,
  }),
  play: (fields) => ({
    settings: only(fields, fields.start ? [...RULES, "turn", "next-board"] : RULES),
    start: fields.start ?? "",
    moves: names(fields.moves),
    opponent: LEVELS.find((level) => level === fields.opponent) ?? null,
    side: fields.side === "o" ? "o" : "x",
    solve: whole(fields.solve) ?? 0,
  }),
};

function seconds(time: Seconds): string | undefined {
  return time > 0 ? `${time}` : undefined;
}

export function checkFields({ settings, text, solve }: CheckState): Fields {
  return { ...settings, board: text, solve: seconds(solve) };
}

export function replayFields({
  settings,
  text,
  at,
  solve,
  review,
  variation,
}: ReplayState): Fields {
  const shown = {
    at: at?.toString(),
    line: variation?.moves.join(" "),
    step: variation?.step.toString(),
  };
  return {
    ...settings,
    ...shown,
    moves: text,
    solve: seconds(solve),
    review: review === USUAL_REVIEW ? undefined : `${review}`,
  };
}

export function playFields({ settings, start, moves, opponent, side, solve }: PlayState): Fields {
  const players = {
    opponent: opponent ?? undefined,
    side: opponent && side === "o" ? side : undefined,
  };
  return { ...settings, ...players, start, moves: moves.join(" "), solve: seconds(solve) };
}

/** The settings that make a bare board the verdict's position. */
export function positionSettings(verdict: Verdict): Settings {
  const turn = verdict.details?.to_move;
  return { ...settingsOf(verdict.rules), turn, "next-board": verdict.next_board?.toString() };
}

/** Whether to replace it would lose something that a person made. */
export function holdsWork(state: States[Use]): boolean {
  return "moves" in state
    ? state.moves.length > 0 || state.start !== ""
    : state.text.trim() !== "" || state.files !== null;
}
