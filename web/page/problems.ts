// What the page takes on, so that it always stays quick; and whatever goes wrong, as plain data.

import type { Problem } from "../package/index.js";

/** It is also the most that SGF can hold. */
export const MOST_SIDE = 52;
export const MOST_LAYERS = 8;
export const MOST_CHARACTERS = 200_000;
export const MOST_RECORDS = 20_000;
export const MOST_FILE_BYTES = 64 * 2 ** 20;
/** Longer text goes into the address as the one position that is shown. */
export const MOST_LINKED_CHARACTERS = 2000;

/** Something that the page itself turns down. */
export class Refusal extends Error {}

export class NotLoaded extends Error {}

export function plainProblem(kind: string, reason: string): Problem {
  const place = { line: null, row: null, cell: null, column: null };
  return { kind, message: reason, reason, place, hints: [] };
}

export const NOT_LOADED = plainProblem(
  "failure",
  "part of the page could not be loaded; check your connection, and try again",
);

/** An error's own fields do not survive the way out of a worker. */
export function problemOf(error: unknown): Problem {
  if (error instanceof NotLoaded) return NOT_LOADED;
  if (!(error instanceof Error)) return plainProblem("failure", String(error));
  if (!("hints" in error)) {
    return plainProblem(error instanceof Refusal ? "limit" : "failure", error.message);
  }
  const { kind, message, reason, place, hints } = error as Error & Problem;
  return { kind, message, reason, place, hints };
}
