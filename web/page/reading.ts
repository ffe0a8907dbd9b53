import { useMemo } from "preact/hooks";
import type { Problem } from "../package/index.js";
import {
  MOST_CHARACTERS,
  MOST_LINKED_CHARACTERS,
  plainProblem,
  problemOf,
  Refusal,
} from "./problems.js";
import { readOptions, turnOf } from "./settings.js";
import type { Source } from "./state.js";
import type { Entries, Judged, Subject } from "./records.js";
import type { Job } from "./tasks.js";
import { useTask, type Task } from "./workers.js";

export interface Reading extends Entries {
  task: Task<"read">;
  index: number;
  /** Of the entry that is shown. */
  judged?: Judged;
  problem?: Problem & { source?: string | null };
  /** The input is too much for an address, which holds only the record that is shown. */
  isLong: boolean;
}

const CANCELLED = plainProblem("cancelled", "reading was cancelled");
const NOTHING: Entries = { entries: [], notes: [], standings: [] };

export function sorted(files: File[]): File[] {
  return files.sort((one, other) => one.name.localeCompare(other.name, "en", { numeric: true }));
}

/** Reads an input in a worker. The last reading stays until there is a new one. */
export function useReading(
  subject: Subject,
  { settings, text, files, index: wanted }: Source,
): Reading {
  const { job = null, refusal } = useMemo((): { job?: Job<"read">; refusal?: Problem } => {
    try {
      if (text.length > MOST_CHARACTERS)
        throw new Refusal(
          `this page reads up to ${MOST_CHARACTERS.toLocaleString("en")} characters`,
        );
      readOptions(settings);
      turnOf(settings);
      return files || text.trim() ? { job: { subject, input: files ?? text, settings } } : {};
    } catch (error) {
      return { refusal: problemOf(error) };
    }
  }, [subject, settings, text, files]);
  const task = useTask("read", job);
  const latest = job ? task.latest : undefined;
  const read = latest?.result ?? NOTHING;
  const index = wanted < read.entries.length ? wanted : 0;
  const failure = task.hasStopped ? (task.problem ?? CANCELLED) : undefined;
  const isLong = files !== null || read.entries.length > 1 || text.length > MOST_LINKED_CHARACTERS;
  const { judged, problem: own, source } = read.entries[index] ?? {};
  const problem = own && { ...own, source };
  return { ...read, task, index, judged, isLong, problem: refusal ?? failure ?? problem };
}
