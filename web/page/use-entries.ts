import { useMemo, useState } from "preact/hooks";
import { plainProblem } from "../package/errors.js";
import type { Problem, ReadOptions } from "../package/index.js";
import { MOST_CHARACTERS } from "./limits.js";
import type { Entries, Judged, Subject } from "./tasks.js";
import { useTask, type Task } from "./use-task.js";

export interface Reading extends Entries {
  task: Task<"read">;
  index: number;
  select: (index: number) => void;
  /** Of the selected entry. */
  verdict?: Judged;
  problem?: Problem;
}

const TOO_LONG = plainProblem(
  "limit",
  `this page reads up to ${MOST_CHARACTERS.toLocaleString("en")} characters`,
);
const CANCELLED = plainProblem("cancelled", "reading was cancelled");
const NOTHING: Entries = { entries: [], notes: [], standings: [] };

/** Reads an input in a worker, and keeps one of its records selected. */
export function useEntries(
  subject: Subject,
  input: string | File[] | null,
  options: ReadOptions,
): Reading {
  const isTooLong = typeof input === "string" && input.length > MOST_CHARACTERS;
  const job = useMemo(
    () => (input === null || isTooLong ? null : { subject, input, options }),
    [input, JSON.stringify(options)],
  );
  const task = useTask("read", job);
  const [selected, setSelected] = useState({ input, index: 0 });
  const latest = job ? task.latest : undefined;
  const read = latest?.result ?? NOTHING;
  const index =
    selected.input === input && selected.index < read.entries.length ? selected.index : 0;
  const entry = read.entries[index];
  const failure = isTooLong
    ? TOO_LONG
    : latest && !latest.result
      ? (latest.problem ?? CANCELLED)
      : undefined;
  const select = (index: number): void => setSelected({ input, index });
  return {
    ...read,
    task,
    index,
    select,
    verdict: entry?.verdict,
    problem: failure ?? entry?.problem,
  };
}
