import module from "../generated/solver_module.js";
import * as solver from "../generated/solver.js";
import { checkOptions, isVerdict, optionsJson, verdictJson } from "./arguments.js";
import type { Game } from "./game.js";
import { Guard } from "./guard.js";
import { check, replay } from "./reading.js";
import type {
  Analysis,
  BoardInput,
  Cell,
  CheckOptions,
  MovesInput,
  Player,
  ReplayOptions,
  ReviewedMove,
  RuleKeys,
  RuleOptions,
  Solution,
  Verdict,
} from "./types.js";

export type {
  Analysis,
  Candidate,
  MoveValue,
  ReviewedMove,
  Shortfall,
  Solution,
  Value,
} from "./types.js";

solver.initSync({ module });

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
  /** False leaves out the search for one way that the win may go. */
  variation?: boolean;
}

export interface AnalyseOptions extends CheckOptions {
  /** Seconds: 2 by default, and `Infinity` for no limit. */
  time?: number;
  /** Who moves, whatever the counts of marks say. */
  turn?: Player;
  /** How many of the best moves to give: 3 by default. */
  top?: number;
  /** Called with each deeper analysis. It must not call the solver. */
  progress?: (analysis: Analysis) => void;
}

export interface ChancesOptions extends ReplayOptions {
  /** Seconds for the whole game: 10 by default, and `Infinity` for no limit. */
  time?: number;
  /** Called after each position. It must not call the solver. */
  progress?: () => void;
}

export interface ReviewOptions extends SearchOptions, ReplayOptions {
  /** Called after each move is judged. It must not call the solver. */
  progress?: () => void;
}

export type Level = "easy" | "medium" | "hard" | "perfect";

export interface ChooseOptions extends SearchOptions, CheckOptions {
  /** Who moves, whatever the counts of marks say. */
  turn?: Player;
  /** `perfect` by default. */
  level?: Level;
  /** The same seed gives the same move. By default it is random. */
  seed?: number;
}

export interface PositionsOptions extends RuleKeys {
  rules?: RuleOptions;
  /** The number of marks, or the least and the most. */
  marks?: number | readonly [least: number, most: number];
  /** Keeps one of each set of symmetric positions. */
  canonical?: boolean;
  /** How many random positions or puzzles: 100 by default. */
  count?: number;
  /** The moves in which a puzzle is won: 2 by default. */
  winIn?: number;
  /** The same seed gives the same positions. By default it is random. */
  seed?: number;
}

/** A module has no source of chance. */
function randomSeed(): number {
  return Math.floor(Math.random() * 2 ** 32);
}

let isBusy = false;
/** What `resetSolver` was last given. */
let settings = "{}";
const guard = new Guard(() => {
  solver.__wbg_reset_state();
  solver.reset(settings);
});

function search<T>(run: () => string): T {
  if (isBusy) throw new Error("the solver cannot be called from its own progress function");
  isBusy = true;
  try {
    return guard.parse(run);
  } finally {
    isBusy = false;
  }
}

/** The verdict, any options for reading that it should have obeyed, and the options for the search. */
function request(
  input: unknown,
  read: (input: never, options: object) => Verdict,
  reading: object,
  limits: SearchOptions & Record<string, unknown>,
): [string, string, string] {
  // `instanceof` would miss a game from the other copy of the package, under `import` or `require`.
  const game = input as Partial<Game> | null;
  const given = typeof game?.verdict === "function" ? game.verdict() : input;
  const options = optionsJson({ ...limits, time: limits.time === Infinity ? "inf" : limits.time });
  return isVerdict(given)
    ? [verdictJson(given), optionsJson(reading), options]
    : [verdictJson(read(given as never, reading)), "{}", options];
}

/** Who will win a game, a verdict's board, or a board in any spelling. It blocks until it is done. */
export function solve(position: Game | Verdict | BoardInput, options: SolveOptions = {}): Solution {
  checkOptions(options);
  const { turn, allMoves, weak, variation, time, ...reading } = options;
  const given = request(position, check, reading, { turn, allMoves, weak, variation, time });
  return search(() => solver.solve(...given));
}

/** Runs a search that tells its `progress`, and stops it if that throws. */
function watched<T>(
  run: typeof solver.review,
  given: [string, string, string],
  progress: (json: string) => void,
): T {
  // An exception must not pass through the module, which could not put itself in order again.
  const thrown: unknown[] = [];
  const advance = (json: string): boolean => {
    try {
      if (thrown.length === 0) progress(json);
    } catch (error) {
      thrown.push(error);
    }
    return thrown.length === 0;
  };
  const found = search<T>(() => run(...given, { advance }));
  if (thrown.length > 0) throw thrown[0];
  return found;
}

/** Who stands better in anything that `solve` takes, and the best moves. What is not proven is an opinion. */
export function analyse(
  position: Game | Verdict | BoardInput,
  options: AnalyseOptions = {},
): Analysis {
  checkOptions(options);
  const { turn, top, time = 2, progress, ...reading } = options;
  const given = request(position, check, reading, { turn, top, time });
  return watched(solver.analyse, given, (json) => progress?.(JSON.parse(json) as Analysis));
}

/** Judges each move of a game, of a verdict, or of what `replay` takes. */
export function review(
  game: Game | Verdict | MovesInput,
  options: ReviewOptions = {},
): ReviewedMove[] {
  checkOptions(options);
  const { time, progress, ...reading } = options;
  const given = request(game, replay, reading, { time });
  return watched(solver.review, given, () => progress?.());
}

/** X's expected points in each position of what `review` takes, from its start. */
export function chances(game: Game | Verdict | MovesInput, options: ChancesOptions = {}): number[] {
  checkOptions(options);
  const { time, progress, ...reading } = options;
  return watched(solver.chances, request(game, replay, reading, { time }), () => progress?.());
}

/** A move for the mover in anything that `solve` takes; null if the game is over or the mover must pass. */
export function chooseMove(
  position: Game | Verdict | BoardInput,
  options: ChooseOptions = {},
): Cell | null {
  checkOptions(options);
  const { turn, level, seed = randomSeed(), time, ...reading } = options;
  const given = request(position, check, reading, { turn, level, seed, time });
  return search(() => solver.chooseMove(...given));
}

/** Whether a usual computer surely solves what `solve` takes in seconds, so that it needs no time limit. */
export function isWithinReach(
  position: Game | Verdict | BoardInput,
  options: CheckOptions = {},
): boolean {
  checkOptions(options);
  const given = request(position, check, options, {});
  return search(() => solver.isWithinReach(...given));
}

/** Legal positions without repeats. A puzzle has its `solution`. */
export function positions(
  kind: "all" | "random" | "tricky" | "puzzles",
  options: PositionsOptions = {},
): (Verdict & { solution?: Solution })[] {
  checkOptions(options);
  const { marks, canonical, count, winIn, seed = randomSeed(), ...rules } = options;
  const given = [
    optionsJson(rules),
    optionsJson({ marks, canonical, count, winIn, seed }),
  ] as const;
  return search(
    () =>
      `[${solver
        .positions(String(kind), ...given)
        .trim()
        .replaceAll("\n", ",")}]`,
  );
}

/** Forgets what the solver has proven, and sets its `memory` in megabytes and its use of the opening book. */
export function resetSolver(options: { memory?: number; book?: boolean } = {}): void {
  checkOptions(options, ["memory", "book"]);
  const json = optionsJson(options);
  search(() => (solver.reset(json), "null"));
  settings = json;
}
