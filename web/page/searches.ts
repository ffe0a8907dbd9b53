// In a worker: the questions to the solver. Each tells what it has so far.

import type { Explanation, Findings, Sentence } from "../package/formats.js";
import type { Cell, GameVerdict, RuleOptions, StoredGame, Verdict } from "../package/index.js";
import type { Analysis, Level, ReviewedMove, Solution } from "../package/solve.js";
import { loadFormats, loadReferee, loadSolver } from "./modules.js";
import { provenValue } from "./worth.js";

const SECONDS_A_MOVE = 1;
const GLANCE_SECONDS = 0.1;
/** The chart gets so many times the seconds of one position of the review. */
const CHART_SHARE = 3;
const POINTS = { x_wins: 1, o_wins: 0, draw: 0.5 };

export interface Studied extends Explanation {
  analysis: Analysis;
  /** Only where the value is proven. */
  solution?: Solution;
  /** Which of the two the words and the labels are of. */
  findings: Findings;
}

/** Who stands better; and where that is proven, how soon the game is won and what each move is worth. */
export async function study(
  { verdict, time }: { verdict: Verdict; time: number },
  report: (found: Studied) => void,
): Promise<Studied> {
  const [solver, { explain }] = await Promise.all([loadSolver(), loadFormats()]);
  const worded = (analysis: Analysis, solution?: Solution): Studied => {
    const findings = solution ? { solution } : { analysis };
    return { analysis, solution, findings, ...explain(verdict, findings) };
  };
  const analysis = solver.analyse(verdict, { time, progress: (it) => report(worded(it)) });
  if (!provenValue(analysis.chance)) return worded(analysis);
  const solution = solver.solve(verdict, { time, allMoves: true });
  return worded(analysis, solution.value ? solution : undefined);
}

export interface Reviewed {
  moves: ReviewedMove[];
  sentences: Sentence[];
  /** X's expected points in each position. */
  chances?: number[];
}

/** A glance at every move comes first, then the chart, and then a longer look at what is still unproven. */
export async function review(
  { verdict, time }: { verdict: Verdict; time: number },
  report: (found: Reviewed) => void,
): Promise<Reviewed> {
  const [solver, { explain }] = await Promise.all([loadSolver(), loadFormats()]);
  const worded = (moves: ReviewedMove[], opinions?: number[]): Reviewed => {
    const values = [moves[0]?.before, ...moves.map(({ after }) => after)];
    const chances = opinions?.map((chance, at) => (values[at] ? POINTS[values[at]] : chance));
    return { moves, chances, sentences: explain(verdict, { review: moves }).sentences };
  };
  const glance = solver.review(verdict, { time: GLANCE_SECONDS });
  report(worded(glance));
  const chances = solver.chances(verdict, { time: CHART_SHARE * time });
  if (glance.every(({ blunder }) => blunder !== null)) return worded(glance, chances);
  report(worded(glance, chances));
  return worded(solver.review(verdict, { time }), chances);
}

export interface Choice {
  /** Null for a pass. It is missing while the solver takes more than its time, so as not to guess. */
  cell?: Cell | null;
}

export async function choose(
  { stored, level }: { stored: StoredGame; level: Level },
  report: (choice: Choice) => void,
): Promise<Choice> {
  const [solver, { Game }] = await Promise.all([loadSolver(), loadReferee()]);
  const game = Game.fromJSON(stored);
  const cell = solver.chooseMove(game, { level, time: SECONDS_A_MOVE });
  if (level !== "perfect" || !cell || !solver.isWithinReach(game)) return { cell };
  // Unless the time ran out, the table already holds both answers.
  report({});
  const surely = { weak: true, variation: false, time: Infinity };
  const { value, best } = solver.solve(game, surely);
  game.play(cell);
  return { cell: solver.solve(game, surely).value === value ? cell : best };
}

export async function puzzle(job: { rules?: RuleOptions; winIn: number }): Promise<GameVerdict> {
  const [solver, { Game }] = await Promise.all([loadSolver(), loadReferee()]);
  const [found] = solver.positions("puzzles", { ...job, count: 1 });
  return new Game(found?.rules, { board: found?.board, nextBoard: "any" }).verdict();
}
