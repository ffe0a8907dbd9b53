// What a module's readers give, as verdicts, errors and notes.

import { guarded, InputError } from "./errors.js";
import type { Problem, ReadOptions, Verdict } from "./types.js";

export const ALL_RECORDS = 2 ** 32 - 1;

export type Subject = "board" | "game";

interface Unread {
  problem: Problem;
  source: string | null;
  line: number;
  extra: Record<string, unknown>;
}

export interface Reading<V> {
  records: (V | InputError)[];
  notes: Problem[];
}

export function reading<V extends Verdict>(read: () => string): Reading<V> {
  const { records, notes } = JSON.parse(guarded(read)) as {
    records: (V | Unread)[];
    notes: Problem[];
  };
  return {
    records: records.map((record) =>
      "problem" in record ? new InputError(record.problem, record) : record,
    ),
    notes,
  };
}

function warn(note: Problem): void {
  console.warn(`inarow: ${note.message}`);
}

/** The records, once the caller has heard the notes. */
export function noted<V>({ records, notes }: Reading<V>, options: ReadOptions): (V | InputError)[] {
  for (const note of notes) (options.onNote ?? warn)(note);
  return records;
}
