// What a module's readers give, as verdicts, errors and notes.

import { InputError } from "./errors.js";
import type { Guard } from "./guard.js";
import type { Problem, ReadOptions } from "./types.js";

export const ALL_RECORDS = 2 ** 32 - 1;

interface Unread {
  problem: Problem;
  source: string | null;
  line: number;
  extra: Record<string, unknown>;
}

export interface Reading<V> {
  records: (V | InputError)[];
  notes: Problem[];
  /** Those that only restate a default. */
  routine?: Problem[];
}

export function reading<V>(guard: Guard, read: () => string): Reading<V> {
  const { records, ...notes } = guard.parse<
    Omit<Reading<V>, "records"> & { records: ((V & object) | Unread)[] }
  >(read);
  return {
    records: records.map((record) =>
      "problem" in record ? new InputError(record.problem, record) : record,
    ),
    ...notes,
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

/** The one record, or else its error is thrown. */
export function only<V>(read: Reading<V>, options: ReadOptions): V {
  if (read.records[0] instanceof InputError) throw read.records[0];
  return noted(read, options)[0] as V;
}
