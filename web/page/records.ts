// In a worker: from a text or files to verdicts.

import type { Sentence } from "../package/formats.js";
import type {
  GameVerdict,
  InputError,
  Player,
  Problem,
  Standing,
  StoredGame,
  Verdict,
} from "../package/index.js";
import { loadFormats } from "./modules.js";
import {
  MOST_FILE_BYTES,
  MOST_LAYERS,
  MOST_LINKED_CHARACTERS,
  MOST_RECORDS,
  MOST_SIDE,
  plainProblem,
  problemOf,
  Refusal,
} from "./problems.js";
import { asGame, GAMES, readOptions, turnOf, type Settings } from "./settings.js";

type Formats = Awaited<ReturnType<typeof loadFormats>>;
export type Subject = "board" | "game";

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
  /** The named games as which a short text in doubt makes sense. It is missing if they were not tried. */
  fitting?: string[];
}

interface Job {
  subject: Subject;
  input: string | File[];
  settings: Settings;
}

function entryOf(formats: Formats, record: Judged["verdict"] | InputError, turn?: Player): Entry {
  const { source, line } = record;
  if (record instanceof Error) return { source, line, problem: problemOf(record) };
  const { rows, cols, layers = 1, ultimate } = record.rules;
  const { sentences } = formats.explain(record, { turn });
  if (Math.max(rows, cols) > MOST_SIDE || layers > MOST_LAYERS) {
    const limit = layers > MOST_LAYERS ? `${MOST_LAYERS} layers` : `${MOST_SIDE} cells a side`;
    const words = sentences.map(({ text }) => text).join(" ");
    const reason = `a ${rows}×${cols} board is not drawn, as the limit is ${limit}. ${words}`;
    return { source, line, problem: plainProblem("limit", reason) };
  }
  if (!record.history) return { source, line, judged: { verdict: record, sentences } };
  const text =
    ultimate || layers > 1 ? JSON.stringify({ ...record, source: null }) : formats.toSgf(record);
  const game = formats.toStoredGame(record);
  return { source, line, judged: { verdict: record, sentences, game, record: text } };
}

async function contentOf(item: string | File): Promise<string | ArrayBuffer> {
  if (typeof item === "string") return item;
  return item.arrayBuffer().catch(() => {
    throw new Refusal("it cannot be opened; if it is a folder, choose the files in it");
  });
}

function fittingGames(formats: Formats, { subject, settings }: Job, text: string): string[] {
  const readAll = subject === "game" ? formats.replayFile : formats.checkFile;
  return Object.keys(GAMES).filter((game) => {
    const options = { ...readOptions({ ...settings, ...asGame(game) }), preferRecord: false };
    try {
      const records: (Verdict | InputError)[] = readAll(text, { ...options, onNote: () => {} });
      // A board that only fits once it is filled out with empty cells is another board.
      const fits = ({ legal, rules }: Verdict): boolean =>
        subject === "game" ? legal !== false : rules.rows * rules.cols <= text.length;
      return records.every((it) => !(it instanceof Error) && fits(it));
    } catch {
      return false;
    }
  });
}

function namesAGame({ hints }: Problem): boolean {
  return hints.some(({ name, value }) => name === "rules" && value);
}

export async function read(job: Job): Promise<Entries> {
  const formats = await loadFormats();
  const { subject, input, settings } = job;
  const items = typeof input === "string" ? [input] : input;
  if (
    items.reduce((sum, item) => sum + (item instanceof File ? item.size : 0), 0) > MOST_FILE_BYTES
  ) {
    throw new Refusal(`this page opens up to ${MOST_FILE_BYTES / 2 ** 20} MiB of files at once`);
  }
  const readAll = subject === "game" ? formats.replayFile : formats.checkFile;
  const entries: Entry[] = [];
  const games: (GameVerdict | InputError)[] = [];
  const notes = new Map<string, Problem>();
  const onNote = (note: Problem): void => void notes.set(note.message, note);
  for (const item of items) {
    const name = item instanceof File ? item.name : undefined;
    const limit = MOST_RECORDS + 1 - entries.length;
    try {
      const options = { ...readOptions(settings), name, limit, allNotes: true, onNote };
      const records = readAll(await contentOf(item), options);
      entries.push(...records.map((record) => entryOf(formats, record, turnOf(settings))));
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
  const hasPlayers = games.some((game) => "players" in game && (game.players.x ?? game.players.o));
  const standings = games.length > 1 && hasPlayers ? formats.standings(games, { onNote }) : [];
  const all = [...notes.values()];
  const isInDoubt =
    entries[0]?.problem ??
    (entries[0]?.judged?.verdict.fault?.kind === "off_board" || all.some(namesAGame));
  const canTry = isInDoubt && typeof input === "string" && input.length <= MOST_LINKED_CHARACTERS;
  return {
    entries,
    notes: all,
    standings,
    fitting: canTry ? fittingGames(formats, job, input) : undefined,
  };
}
