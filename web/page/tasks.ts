// What runs in a worker: all reading, writing and search. Each loads only the module that it needs.

import { InputError, plainProblem, refusal } from "../package/errors.js";
import type { Explanation } from "../package/formats.js";
import type { Level, ReviewedMove, Solution } from "../package/solve.js";
import type {
  Cell,
  GameVerdict,
  Player,
  Problem,
  ReadOptions,
  Standing,
  StoredGame,
  Verdict,
} from "../package/types.js";
import { MOST_FILE_BYTES, MOST_RECORDS, MOST_SIDE } from "./limits.js";
import { problemOf } from "./problem.js";

export type Subject = "board" | "game";

export interface Judged extends Verdict, Partial<Omit<GameVerdict, keyof Verdict>> {
  mover: Player | null;
  sentences: string[];
  sgf: string | null;
}

/** A record of the input, with either its verdict or the reason why it has none. */
export interface Entry {
  source: string | null;
  line: number | null;
  verdict?: Judged;
  problem?: Problem;
}

export interface Entries {
  entries: Entry[];
  notes: Problem[];
  standings: Standing[];
}

function entryOf(record: Judged | InputError): Entry {
  const { source, line } = record;
  if (record instanceof InputError) return { source, line, problem: problemOf(record) };
  const { rows, cols } = record.rules;
  if (Math.max(rows, cols) <= MOST_SIDE) return { source, line, verdict: record };
  const reason = `a ${rows}×${cols} board is not drawn, as the limit is ${MOST_SIDE} cells a side. ${record.sentences.join(" ")}`;
  return { source, line, problem: plainProblem("limit", reason) };
}

async function read(job: {
  subject: Subject;
  input: string | File[];
  options: ReadOptions;
}): Promise<Entries> {
  const { checkFile, replayFile, sentences, standings, toSgf } =
    await import("../package/formats.js");
  const { subject, input, options } = job;
  if (
    typeof input !== "string" &&
    input.reduce((sum, file) => sum + file.size, 0) > MOST_FILE_BYTES
  ) {
    throw refusal(
      "limit",
      `this page opens up to ${MOST_FILE_BYTES / 2 ** 20} MiB of files at once`,
    );
  }
  const records: (Judged | InputError)[] = [];
  const notes = new Map<string, Problem>();
  const onNote = (note: Problem): void => void notes.set(note.message, note);
  for (const item of typeof input === "string" ? [input] : input) {
    const name = typeof item === "string" ? undefined : item.name;
    try {
      const content = typeof item === "string" ? item : await item.arrayBuffer();
      const room = MOST_RECORDS + 1 - records.length;
      const readFile = subject === "game" ? replayFile : checkFile;
      const judged = (verdict: Verdict): Judged => ({
        ...verdict,
        mover: verdict.details?.to_move ?? verdict.turn,
        sentences: sentences(verdict),
        sgf: Math.max(verdict.rules.rows, verdict.rules.cols) <= MOST_SIDE ? toSgf(verdict) : null,
      });
      const read = readFile(content, { ...options, name, limit: room, onNote });
      records.push(...read.map((it) => (it instanceof InputError ? it : judged(it))));
    } catch (error) {
      records.push(
        new InputError(problemOf(error), name ? { source: name, line: 1, extra: {} } : undefined),
      );
    }
    if (records.length > MOST_RECORDS) {
      throw refusal(
        "limit",
        `this page lists up to ${MOST_RECORDS.toLocaleString("en")} ${subject}s at once`,
      );
    }
  }
  const games = records as (GameVerdict | InputError)[];
  const isTournament =
    games.length > 1 &&
    games.some((game) => "players" in game && (game.players.x ?? game.players.o));
  const table = isTournament ? standings(games, { onNote }) : [];
  return { entries: records.map(entryOf), notes: [...notes.values()], standings: table };
}

async function solve(job: {
  verdict: Verdict;
  turn: Player;
  time: number;
}): Promise<Solution & Explanation> {
  const [solver, { explain }] = await Promise.all([
    import("../package/solve.js"),
    import("../package/formats.js"),
  ]);
  const { verdict, turn, time } = job;
  const solution = solver.solve(verdict, { turn, time, allMoves: true });
  return { ...solution, ...explain(verdict, { solution, turn }) };
}

async function review(
  job: { verdict: Verdict; time: number },
  progress: () => void,
): Promise<ReviewedMove[]> {
  const solver = await import("../package/solve.js");
  return solver.review(job.verdict, { time: job.time, progress });
}

async function choose(job: { game: StoredGame; level: Level }): Promise<{ cell: Cell | null }> {
  const [{ chooseMove }, { Game }] = await Promise.all([
    import("../package/solve.js"),
    import("../package/game.js"),
  ]);
  return { cell: chooseMove(Game.fromJSON(job.game), { level: job.level, time: 1 }) };
}

/** With `at`, the picture is of the position after that many moves. */
async function svg({ verdict, at }: { verdict: Verdict; at?: number }): Promise<string> {
  const { toStoredGame, toSvg } = await import("../package/formats.js");
  if (at === undefined) return toSvg(verdict);
  const { Game } = await import("../package/game.js");
  const stored = toStoredGame(verdict);
  return toSvg(Game.fromJSON({ ...stored, moves: stored.moves.slice(0, at) }).verdict());
}

async function sgf({ verdict }: { verdict: Verdict }): Promise<string> {
  return (await import("../package/formats.js")).toSgf(verdict);
}

export const TASKS = { read, solve, review, choose, svg, sgf };

export type TaskName = keyof typeof TASKS;
export type Job<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[0];
export type Result<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;
export type Reply<Name extends TaskName> =
  "progress" | { result?: Result<Name>; problem?: Problem };
