import * as solver from "../generated/solver.js";
import packed from "../generated/solver_packed.js";
import { checkOptions, isO } from "./arguments.js";
import { guarded, refusal } from "./errors.js";
import { Game } from "./game.js";
import type { Subject } from "./records.js";
import { isVerdict, storedVerdict } from "./stored.js";
import { readOne } from "./text.js";
import type {
  BoardInput,
  Cell,
  CheckOptions,
  MovesInput,
  Player,
  ReadOptions,
  ReplayOptions,
  Verdict,
} from "./types.js";
import { unpack } from "./unpack.js";

solver.initSync({ module: unpack(packed) });

/** The result under perfect play; null if it was unproven when the search ended. */
export type Value = "x_wins" | "o_wins" | "draw" | null;

export interface MoveValue {
  cell: Cell;
  value: Value;
  /** It counts this move. */
  plies: number | null;
}

export interface Solution {
  value: Value;
  /** Moves by both sides up to and including the winning one; null for a draw, or if unproven. */
  plies: number | null;
  /** A move that keeps `value` and `plies`, or the most promising; null when the game is over. */
  best: Cell | null;
  /** A proof that the mover wins: both sides' moves in turn, where every other reply loses at once. */
  forcing: Cell[] | null;
  /** With `allMoves`, every legal move. */
  options: MoveValue[] | null;
}

export interface ReviewedMove {
  /** From 1. */
  move: number;
  player: Player;
  cell: Cell | null;
  before: Value;
  after: Value;
  best: Cell | null;
  /** Whether the value fell for the mover; null if either is unproven. */
  blunder: boolean | null;
  /** A win at once that was there, or a block that was needed. */
  missed: "win" | "block" | null;
}

export interface SearchOptions {
  /** Seconds a position: 10 by default, and `Infinity` for no limit. */
  time?: number;
}

export interface SolveOptions extends SearchOptions, CheckOptions {
  /** Who moves, whatever the counts of marks say. */
  turn?: Player;
  allMoves?: boolean;
  /** Finds who wins but not how soon, which is quicker. */
  weak?: boolean;
}

export interface ReviewOptions extends SearchOptions, ReplayOptions {
  /** Called after each move is judged. It must not call the solver. */
  progress?: () => void;
}

export type Level = "easy" | "medium" | "perfect";

export interface ChooseOptions extends SearchOptions {
  /** `perfect` by default. */
  level?: Level;
  /** The same seed gives the same move. By default it is random. */
  seed?: number;
}

let isBusy = false;

function search<T>(time: number | undefined, run: (seconds: number) => T): T {
  const seconds = time ?? 10;
  if (typeof seconds !== "number" || !(seconds >= 0))
    throw refusal("rules", "time is a number of seconds from 0");
  if (isBusy) throw new Error("the solver cannot be called from its own progress function");
  isBusy = true;
  try {
    return guarded(() => run(seconds));
  } finally {
    isBusy = false;
  }
}

/** A game or a verdict has its rules already, so any options for reading are a mistake. */
function judged(
  subject: Subject,
  input: unknown,
  options: ReadOptions,
): Verdict & { mover?: Player | null } {
  const verdict = input instanceof Game ? input.verdict() : input;
  if (!isVerdict(verdict)) return readOne(subject, input, options, true);
  checkOptions(options, ["onNote"]);
  return verdict;
}

/** Who will win a game, a verdict's board, or a board in any spelling. It blocks until it is done. */
export function solve(position: Game | Verdict | BoardInput, options: SolveOptions = {}): Solution {
  checkOptions(options);
  const { turn, allMoves = false, weak = false, time, ...reading } = options;
  const verdict = judged("board", position, reading);
  const solution = search(time, (seconds) =>
    solver.solve(storedVerdict(verdict), isO(turn ?? verdict.mover), allMoves, weak, seconds),
  );
  return JSON.parse(solution) as Solution;
}

/** Judges each move of a game, of a verdict, or of what `replay` takes. */
export function review(
  game: Game | Verdict | MovesInput,
  options: ReviewOptions = {},
): ReviewedMove[] {
  checkOptions(options);
  const { time, progress, ...reading } = options;
  const stored = storedVerdict(judged("game", game, reading));
  // An exception must not pass through the module, which could not put itself in order again.
  const thrown: unknown[] = [];
  const advance = (): boolean => {
    try {
      if (thrown.length === 0) progress?.();
    } catch (error) {
      thrown.push(error);
    }
    return thrown.length === 0;
  };
  const moves = search(time, (seconds) => solver.review(stored, seconds, { advance }));
  if (thrown.length > 0) throw thrown[0];
  return JSON.parse(moves) as ReviewedMove[];
}

/**
 * A move for the player whose turn it is, or null if there is none. On a board no larger than 5×5 or
 * Connect Four's, `perfect` goes past `time` until it is sure.
 */
export function chooseMove(game: Game, options: ChooseOptions = {}): Cell | null {
  checkOptions(options, ["level", "seed", "time"]);
  if (!(game instanceof Game)) throw refusal("format", "chooseMove takes a Game");
  const { level = "perfect", seed = Math.floor(Math.random() * 2 ** 32), time } = options;
  if (typeof level !== "string" || !Number.isInteger(seed)) {
    throw refusal("rules", "level is a name, and seed a whole number");
  }
  const stored = storedVerdict(game.verdict());
  return JSON.parse(
    search(time, (seconds) => solver.choose(stored, level, seed, seconds)),
  ) as Cell | null;
}

/** Forgets what the solver has proven, and sets its `memory` in megabytes and its use of the opening book. */
export function resetSolver(options: { memory?: number; book?: boolean } = {}): void {
  checkOptions(options, ["memory", "book"]);
  const { memory = 64, book = true } = options;
  if (!Number.isInteger(memory) || memory < 1 || memory > 1024) {
    throw refusal("rules", "memory is a number of megabytes from 1 to 1024");
  }
  search(0, () => solver.reset(memory, book));
}
