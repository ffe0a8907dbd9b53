import { checkOptions } from "./arguments.js";
import { guarded, InputError, plainProblem } from "./errors.js";
import * as formats from "./formats-module.js";
import { ALL_RECORDS, noted } from "./records.js";
import { storedVerdict } from "./stored.js";
import type {
  Cell,
  CheckOptions,
  GameVerdict,
  ReadOptions,
  ReplayOptions,
  Standing,
  StoredGame,
  Verdict,
} from "./types.js";

/** A file's bytes, in UTF-8 or UTF-16 and perhaps gzipped; or its text. */
export type FileContent = Uint8Array | ArrayBuffer | string;

export interface FileOptions {
  /** It becomes each verdict's `source`. Gomocup keeps a game's result in it. */
  name?: string;
}

/** As `checkAll`, for a file. */
export function checkFile(
  content: FileContent,
  options: CheckOptions & FileOptions = {},
): (Verdict | InputError)[] {
  return noted(formats.readFile("board", content, options, ALL_RECORDS), options);
}

/** As `replayAll`, for a file. SGF may name any encoding. */
export function replayFile(
  content: FileContent,
  options: ReplayOptions & FileOptions = {},
): (GameVerdict | InputError)[] {
  return noted(formats.readFile<GameVerdict>("game", content, options, ALL_RECORDS), options);
}

/** The verdict in plain English: the outcome first, then any fault, and last the rules. */
export function sentences(verdict: Verdict): string[] {
  return JSON.parse(guarded(() => formats.sentences(storedVerdict(verdict)))) as string[];
}

/** A picture of the board and the verdict; with `noAnswer`, of the board alone. */
export function toSvg(verdict: Verdict, options: { noAnswer?: boolean } = {}): string {
  checkOptions(options, ["noAnswer"]);
  return guarded(() => formats.svg(storedVerdict(verdict), options.noAnswer ?? false));
}

/** The game up to its last good move, or a bare board as set-up stones. */
export function toSgf(verdict: Verdict): string {
  return guarded(() => formats.sgf(storedVerdict(verdict)));
}

/** The game up to its last good move, or a game that starts from a bare board, for `Game.fromJSON`. */
export function toStoredGame(verdict: Verdict): StoredGame {
  return JSON.parse(guarded(() => formats.gameOf(storedVerdict(verdict)))) as StoredGame;
}

/** Moves that lead from the empty board to this one, or null if none were found. */
export function moveOrder(verdict: Verdict): Cell[] | null {
  return JSON.parse(guarded(() => formats.moveOrder(storedVerdict(verdict)))) as Cell[] | null;
}

/** The table of a tournament, most points first. A note counts the games that it leaves out. */
export function standings(
  games: Iterable<GameVerdict | InputError>,
  options: Pick<ReadOptions, "onNote"> = {},
): Standing[] {
  checkOptions(options, ["onNote"]);
  const all = Array.from(games);
  const stored = all.flatMap((game) => (game instanceof InputError ? [] : [storedVerdict(game)]));
  const table = guarded(() => formats.standings(stored.join("\n")));
  const [rows, undecided] = JSON.parse(table) as [Standing[], number];
  const leftOut = undecided + all.length - stored.length;
  const reason = `${leftOut} of the games cannot be read, or lack a result or a player's name`;
  noted({ records: [], notes: leftOut ? [plainProblem("skipped", reason)] : [] }, options);
  return rows;
}
