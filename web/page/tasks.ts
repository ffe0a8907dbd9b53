// What runs in a worker: all reading, writing and search. Each loads only the modules that it needs.

import type { Explanation, Sentence } from "../package/formats.js";
import type {
  Cell,
  GameVerdict,
  InputError,
  Player,
  Problem,
  ReadOptions,
  Standing,
  StoredGame,
  Verdict,
} from "../package/index.js";
import type { Level, ReviewedMove, Solution } from "../package/solve.js";
import {
  MOST_FILE_BYTES,
  MOST_LAYERS,
  MOST_RECORDS,
  MOST_SIDE,
  plainProblem,
  problemOf,
  Refusal,
} from "./problems.js";

export type Subject = "board" | "game";

const loadFormats = (): Promise<typeof import("../package/formats.js")> =>
  import("../package/formats.js");
const loadSolver = (): Promise<typeof import("../package/solve.js")> =>
  import("../package/solve.js");

export interface Judged {
  verdict: Verdict & Partial<GameVerdict>;
  sentences: Sentence[];
  /** For a game: its moves, and a text that holds the whole record. */
  game?: StoredGame;
  record?: string;
}

/** A record of the input, with either its verdict or the reason why it has none. */
export interface Entry {
  source: string | null;
  line: number | null;
  judged?: Judged;
  problem?: Problem;
}

export interface Entries {
  entries: Entry[];
  notes: Problem[];
  standings: Standing[];
}

async function entryOf(record: Verdict | InputError, subject: Subject): Promise<Entry> {
  const [{ source, line }, { explain, toSgf, toStoredGame }] = [record, await loadFormats()];
  if (record instanceof Error) return { source, line, problem: problemOf(record) };
  const [{ rows, cols, layers = 1, ultimate }, { sentences }] = [record.rules, explain(record)];
  if (Math.max(rows, cols) > MOST_SIDE || layers > MOST_LAYERS) {
    const limit = layers > MOST_LAYERS ? `${MOST_LAYERS} layers` : `${MOST_SIDE} cells a side`;
    const words = sentences.map(({ text }) => text).join(" ");
    return {
      source,
      line,
      problem: plainProblem(
        "limit",
        `a ${rows}×${cols} board is not drawn, as the limit is ${limit}. ${words}`,
      ),
    };
  }
  if (subject === "board") return { source, line, judged: { verdict: record, sentences } };
  const text = ultimate || layers > 1 ? JSON.stringify({ ...record, source: null }) : toSgf(record);
  return {
    source,
    line,
    judged: { verdict: record, sentences, game: toStoredGame(record), record: text },
  };
}

async function read(job: {
  subject: Subject;
  input: string | File[];
  options: ReadOptions;
}): Promise<Entries> {
  const [{ checkFile, replayFile, standings }, { subject, input, options }] = [
    await loadFormats(),
    job,
  ];
  if (
    typeof input !== "string" &&
    input.reduce((sum, file) => sum + file.size, 0) > MOST_FILE_BYTES
  ) {
    throw new Refusal(`this page opens up to ${MOST_FILE_BYTES / 2 ** 20} MiB of files at once`);
  }
  const [entries, games, notes] = [
    [] as Entry[],
    [] as (GameVerdict | InputError)[],
    new Map<string, Problem>(),
  ];
  const onNote = (note: Problem): void => void notes.set(note.message, note);
  for (const item of typeof input === "string" ? [input] : input) {
    const name = typeof item === "string" ? undefined : item.name;
    try {
      const content = typeof item === "string" ? item : await item.arrayBuffer();
      const given = { ...options, name, limit: MOST_RECORDS + 1 - entries.length, onNote };
      const records = subject === "game" ? replayFile(content, given) : checkFile(content, given);
      for (const record of records) entries.push(await entryOf(record, subject));
      if (subject === "game") games.push(...(records as typeof games));
    } catch (error) {
      entries.push({ source: name ?? null, line: null, problem: problemOf(error) });
    }
    if (entries.length > MOST_RECORDS) {
      throw new Refusal(
        `this page lists up to ${MOST_RECORDS.toLocaleString("en")} ${subject}s at once`,
      );
    }
  }
  const isTournament =
    games.length > 1 &&
    games.some((game) => "players" in game && (game.players.x ?? game.players.o));
  const table = isTournament ? standings(games, { onNote }) : [];
  return { entries, notes: [...notes.values()], standings: table };
}

async function solve(job: {
  verdict: Verdict;
  turn: Player;
  time: number;
}): Promise<Solution & Explanation> {
  const [solver, { explain }] = await Promise.all([loadSolver(), loadFormats()]);
  const { verdict, turn, time } = job;
  const solution = solver.solve(verdict, { turn, time, allMoves: true });
  return { ...solution, ...explain(verdict, { solution, turn }) };
}

async function review(
  job: { verdict: Verdict; time: number },
  progress: () => void,
): Promise<{ moves: ReviewedMove[]; sentences: Sentence[] }> {
  const [solver, { explain }] = await Promise.all([loadSolver(), loadFormats()]);
  const moves = solver.review(job.verdict, { time: job.time, progress });
  return { moves, sentences: explain(job.verdict, { review: moves }).sentences };
}

/** One way the proven win goes; for a search to the end of the game, by best moves. */
async function variation({ game, time }: { game: StoredGame; time: number }): Promise<Cell[]> {
  const [solver, { Game }] = await Promise.all([loadSolver(), import("../package/index.js")]);
  const [played, line] = [Game.fromJSON(game), [] as Cell[]];
  while (played.turn) {
    const { value, best, variation } = solver.solve(played, { time });
    if (variation) return [...line, ...variation];
    if (!value || !best) throw new Refusal("the way to win was not found in the time");
    line.push(best);
    played.play(best);
  }
  return line;
}

async function choose(job: { verdict: Verdict; level: Level }): Promise<{ cell: Cell | null }> {
  return { cell: (await loadSolver()).chooseMove(job.verdict, { level: job.level, time: 1 }) };
}

async function svg({ verdict }: { verdict: Verdict }): Promise<string> {
  return (await loadFormats()).toSvg(verdict);
}

async function sgf({ verdict }: { verdict: Verdict }): Promise<string> {
  return (await loadFormats()).toSgf(verdict);
}

export const TASKS = { read, solve, review, variation, choose, svg, sgf };

export type TaskName = keyof typeof TASKS;
export type Job<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[0];
export type Result<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;
export type Outcome<Name extends TaskName> = { result?: Result<Name>; problem?: Problem };
export type Reply<Name extends TaskName> = "progress" | Outcome<Name>;
