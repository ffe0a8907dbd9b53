import { InputError } from "./errors.js";
import { ALL_RECORDS, noted, type Subject } from "./records.js";
import { readOne, readSome } from "./text.js";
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
  return readOne("board", board, options);
}

/**
 * Judges one game. A bad move throws nothing: it is the verdict's `fault`.
 * @throws InputError if it cannot be read.
 */
export function replay(moves: MovesInput, options: ReplayOptions = {}): GameVerdict {
  return readOne("game", moves, options);
}

/** Judges each board of a text, or each item of a list. An error stands in for one that cannot be read. */
export function checkAll(
  boards: string | Iterable<BoardInput>,
  options: CheckOptions = {},
): (Verdict | InputError)[] {
  return readAll("board", boards, options);
}

/** Judges each game of a text, or each item of a list. An error stands in for one that cannot be read. */
export function replayAll(
  games: string | Iterable<MovesInput>,
  options: ReplayOptions = {},
): (GameVerdict | InputError)[] {
  return readAll("game", games, options);
}

function readAll<V extends Verdict>(
  subject: Subject,
  many: unknown,
  options: ReadOptions,
): (V | InputError)[] {
  const read = (input: unknown): (V | InputError)[] =>
    noted(readSome<V>(subject, input, options, ALL_RECORDS), options);
  if (typeof many !== "object" || many === null || !(Symbol.iterator in many)) return read(many);
  // Bad options are the caller's fault and no item's, so they throw.
  readSome(subject, "", options, 0);
  return Array.from(many as Iterable<unknown>).flatMap((item) => {
    try {
      return read(item);
    } catch (error) {
      if (error instanceof InputError) return [error];
      throw error;
    }
  });
}
