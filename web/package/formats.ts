import * as formats from "../generated/formats.js";
import module from "../generated/formats_module.js";
import { checkLength, checkOptions, optionsJson, toJson, verdictJson } from "./arguments.js";
import { InputError, refusal } from "./errors.js";
import { Guard } from "./guard.js";
import { ALL_RECORDS, noted, reading } from "./records.js";
import type {
  Analysis,
  Cell,
  CheckOptions,
  GameVerdict,
  Player,
  Problem,
  ReadOptions,
  ReplayOptions,
  ReviewedMove,
  Solution,
  Standing,
  StoredGame,
  Verdict,
} from "./types.js";

formats.initSync({ module });
const guard = new Guard(formats.__wbg_reset_state);

/** A file's bytes, in UTF-8 or UTF-16 and perhaps gzipped; or its text. */
export type FileContent = Uint8Array | ArrayBuffer | string;

export interface FileOptions {
  /** It becomes each verdict's `source`. Gomocup keeps a game's result in it. */
  name?: string;
  /** Reading stops after this many records. */
  limit?: number;
  /** `onNote` also hears of the defaults that were used, and of advice that is seldom wanted. */
  allNotes?: boolean;
}

/** What the solver found for a verdict. */
export interface Findings {
  solution?: Solution;
  analysis?: Analysis;
  /** The mover that was named, whatever the counts of marks say. */
  turn?: Player;
  review?: ReviewedMove[];
  chances?: number[];
}

export interface Sentence {
  topic:
    | "legend"
    | "candidate"
    | "mistake"
    | "chances"
    | "outcome"
    | "fault"
    | "forbidden"
    | "record"
    | "claim"
    | "forecast"
    | "variation"
    | "review"
    | "rules";
  text: string;
  /** The move that it is about, from 1. */
  move: number | null;
}

export interface Explanation {
  sentences: Sentence[];
  /** For a solution of every move, a few characters for each, such as `W3`; for an analysis, each candidate's rank. */
  labels: { cell: Cell; text: string }[];
}

function readFile<V>(
  file: FileContent,
  options: ReadOptions & FileOptions,
  games: boolean,
): (V | InputError)[] {
  checkOptions(options);
  const { name, limit = ALL_RECORDS, allNotes, ...others } = options;
  if (typeof (name ?? "") !== "string" || !Number.isInteger(limit) || limit < 0) {
    throw refusal("rules", "name is the file's name, and limit a number of records");
  }
  const request = [name, optionsJson(others), games, Math.min(limit, ALL_RECORDS)] as const;
  const content = typeof file === "string" ? file : asBytes(file);
  checkLength(content.length);
  const read = (): string =>
    typeof content === "string"
      ? formats.readText(content, ...request)
      : formats.readBytes(content, ...request);
  const { records, notes, routine = [] } = reading<V>(guard, read);
  return noted({ records, notes: allNotes ? [...notes, ...routine] : notes }, options);
}

function asBytes(file: unknown): Uint8Array {
  if (ArrayBuffer.isView(file))
    return new Uint8Array(file.buffer, file.byteOffset, file.byteLength);
  // `instanceof` fails on one from another realm, as under Jest.
  if (Object.prototype.toString.call(file) === "[object ArrayBuffer]")
    return new Uint8Array(file as ArrayBuffer);
  throw refusal("format", "expected a file's bytes, as a Uint8Array or an ArrayBuffer");
}

/** As `checkAll`, for a file. */
export function checkFile(
  content: FileContent,
  options: CheckOptions & FileOptions = {},
): (Verdict | InputError)[] {
  return readFile(content, options, false);
}

/** As `replayAll`, for a file. SGF may name any encoding. */
export function replayFile(
  content: FileContent,
  options: ReplayOptions & FileOptions = {},
): (GameVerdict | InputError)[] {
  return readFile(content, options, true);
}

const FINDINGS = ["solution", "analysis", "review", "chances", "turn"];

function withFindings(verdict: Verdict, findings: Findings): [string, string, string?] {
  const { solution, analysis, review, chances, turn } = findings;
  return [verdictJson(verdict), toJson({ solution, analysis, review, chances }), turn?.toString()];
}

/** The verdict and any findings in plain English, each sentence with its topic; and labels for a drawing. */
export function explain(verdict: Verdict, findings: Findings = {}): Explanation {
  checkOptions(findings, FINDINGS);
  const [sentences, labels] = guard.parse<[Sentence[], [Cell, string][]]>(() =>
    formats.explain(...withFindings(verdict, findings)),
  );
  return { sentences, labels: labels.map(([cell, text]) => ({ cell, text })) };
}

/** The words of `explain` alone. For a verdict, the outcome comes first and the rules last. */
export function sentences(verdict: Verdict, findings: Findings = {}): string[] {
  return explain(verdict, findings).sentences.map(({ text }) => text);
}

/** A picture of the board and the verdict; with `noAnswer`, of the board alone. */
export function toSvg(verdict: Verdict, options: Findings & { noAnswer?: boolean } = {}): string {
  checkOptions(options, ["noAnswer", ...FINDINGS]);
  const [json, found, turn] = withFindings(verdict, options);
  return guard.call(() => formats.svg(json, found, turn, options.noAnswer ?? false));
}

/** The game, with any move that was refused; or a bare board as set-up stones. */
export function toSgf(verdict: Verdict): string {
  return guard.call(() => formats.sgf(verdictJson(verdict)));
}

/** The game up to its last good move, or a game that starts from a bare board, for `Game.fromJSON`. */
export function toStoredGame(verdict: Verdict): StoredGame {
  return guard.parse(() => formats.gameOf(verdictJson(verdict)));
}

/** Moves that lead from the empty board to this one, or null if none were found. */
export function moveOrder(verdict: Verdict): Cell[] | null {
  return guard.parse(() => formats.moveOrder(verdictJson(verdict)));
}

/** The table of a tournament, most points first. A note counts the games that it leaves out. */
export function standings(
  games: Iterable<GameVerdict | InputError>,
  options: Pick<ReadOptions, "onNote"> = {},
): Standing[] {
  checkOptions(options, ["onNote"]);
  const all = Array.from(games);
  const read = all.flatMap((game) => (game instanceof InputError ? [] : [verdictJson(game)]));
  const [rows, note] = guard.parse<[Standing[], Problem | null]>(() =>
    formats.standings(read.join("\n"), all.length - read.length),
  );
  noted({ records: [], notes: note ? [note] : [] }, options);
  return rows;
}
