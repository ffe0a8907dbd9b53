import { optionsJson, toText } from "./arguments.js";
import { InputError } from "./errors.js";
import { verdictOfNine, withPlain } from "./plain.js";
import { ALL_RECORDS, noted, only, reading, type Reading } from "./records.js";
import { guard, plainVerdict, readText } from "./referee.js";
import type {
  BoardInput,
  CheckOptions,
  GameVerdict,
  MovesInput,
  ReadOptions,
  ReplayOptions,
  Verdict,
} from "./types.js";

/**
 * Judges one board.
 * @throws InputError if it cannot be read.
 */
export function check(board: BoardInput, options: CheckOptions = {}): Verdict {
  const isNine = Array.isArray(board) && board.length === 9 && meansTicTacToe(options);
  const quick = isNine && verdictOfNine(board, (emptyNine ??= check(".../.../...")));
  return quick || only(read<Verdict>(board, options, false), options);
}

let emptyNine: Verdict | undefined;

/** Whether the options say nothing, or only what a list of nine implies. */
function meansTicTacToe(options: CheckOptions): boolean {
  if (typeof options !== "object" || options === null || Array.isArray(options)) return false;
  for (const name in options) {
    if ((name !== "rules" && name !== "game") || options[name] !== "tictactoe") return false;
  }
  return true;
}

/**
 * Judges one game. A bad move throws nothing: it is the verdict's `fault`.
 * @throws InputError if it cannot be read.
 */
export function replay(moves: MovesInput, options: ReplayOptions = {}): GameVerdict {
  return only(read<GameVerdict>(moves, options, true), options);
}

/** Judges each board of a text, or each item of a list. An error stands in for one that cannot be read. */
export function checkAll(
  boards: string | Iterable<BoardInput>,
  options: CheckOptions = {},
): (Verdict | InputError)[] {
  return readAll(boards, options, false);
}

/** Judges each game of a text, or each item of a list. An error stands in for one that cannot be read. */
export function replayAll(
  games: string | Iterable<MovesInput>,
  options: ReplayOptions = {},
): (GameVerdict | InputError)[] {
  return readAll(games, options, true);
}

/** With no `most`, the input must hold exactly one record. */
function read<V>(input: unknown, options: ReadOptions, games: boolean, most?: number): Reading<V> {
  const json = optionsJson(options);
  const plain = games ? undefined : withPlain(input, json, plainVerdict);
  if (plain) return { records: [JSON.parse(plain) as V], notes: [] };
  const text = toText(input, options);
  return reading(guard, () => readText(text, undefined, json, games, most));
}

function readAll<V>(many: unknown, options: ReadOptions, games: boolean): (V | InputError)[] {
  const each = (input: unknown): (V | InputError)[] =>
    noted(read<V>(input, options, games, ALL_RECORDS), options);
  if (typeof many !== "object" || many === null || !(Symbol.iterator in many)) return each(many);
  // Bad options are the caller's fault and no item's, so they throw.
  read([], options, games, 0);
  return Array.from(many as Iterable<unknown>).flatMap((item) => {
    try {
      return each(item);
    } catch (error) {
      if (error instanceof InputError) return [error];
      throw error;
    }
  });
}
