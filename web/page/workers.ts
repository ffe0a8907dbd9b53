// Runs tasks in workers, which are kept so that each unpacks its modules once.

import { useEffect, useMemo, useState } from "preact/hooks";
import { plainProblem } from "./problems.js";
import type { Job, Outcome, Reply, Result, TaskName } from "./tasks.js";

/** Those that search are kept apart, for they have the solver and its table. */
const idle = { search: [] as Worker[], other: [] as Worker[] };
const SEARCHES: TaskName[] = ["solve", "review", "variation", "choose"];

/** Gives a function that stops the task. A search cannot hear messages, so that ends its worker. */
export function run<Name extends TaskName>(
  name: Name,
  job: Job<Name>,
  done: (outcome: Outcome<Name>) => void,
  step?: () => void,
): () => void {
  const pool = SEARCHES.includes(name) ? idle.search : idle.other;
  let worker: Worker | null =
    pool.pop() ?? new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  const finish = (outcome: Outcome<Name>): void => {
    // A failure may have left a module unusable.
    if (outcome.problem?.kind === "failure") worker?.terminate();
    else if (worker) pool.push(worker);
    worker = null;
    done(outcome);
  };
  worker.onmessage = ({ data }: MessageEvent<Reply<Name>>) =>
    data === "progress" ? step?.() : finish(data);
  worker.onerror = () =>
    finish({ problem: plainProblem("failure", "part of the page did not load; reload it") });
  worker.postMessage({ name, job });
  return () => {
    worker?.terminate();
    worker = null;
  };
}

/** The outcome is that of the present job, and is missing while it runs and once it is cancelled. */
export interface Task<Name extends TaskName> extends Outcome<Name> {
  busy: boolean;
  /** How many steps of the present job are done. */
  steps: number;
  /** The last outcome of any job, to show until there is a new one. */
  latest?: Outcome<Name>;
  cancel: () => void;
}

/** Runs each new `job`. */
export function useTask<Name extends TaskName>(name: Name, job: Job<Name> | null): Task<Name> {
  const [latest, setLatest] = useState<Outcome<Name> & { job: Job<Name> }>();
  const [steps, setSteps] = useState(0);
  const present = latest?.job === job ? latest : undefined;
  const busy = job !== null && !present;
  useEffect(() => {
    if (!busy) return;
    setSteps(0);
    return run(
      name,
      job,
      (outcome) => setLatest({ ...outcome, job }),
      () => setSteps((done) => done + 1),
    );
  }, [name, job, busy]);
  return { ...present, busy, steps, latest, cancel: () => job && setLatest({ job }) };
}

export interface Search<Name extends TaskName> extends Omit<Task<Name>, "latest"> {
  /** The seconds of the next longer search, if one could find more. */
  longer?: number;
  /** Lets a search that was cancelled go on. */
  resume: () => void;
}

/** Searches for each of `times` in turn, up to `most`, until nothing is left open. What was found stays. */
export function useSearch<Name extends "solve" | "review">(
  name: Name,
  subject: Omit<Job<Name>, "time"> | null,
  times: number[],
  most: number,
  isOpen: (result: Result<Name>) => boolean,
): Search<Name> {
  const [found, setFound] = useState<{ subject: object; result: Result<Name>; time: number }>();
  const [tries, setTries] = useState(0);
  const known = found?.subject === subject ? found : undefined;
  const next =
    known && !isOpen(known.result) ? undefined : times.find((time) => time > (known?.time ?? 0));
  const time = next !== undefined && next <= most ? next : undefined;
  const job = useMemo(
    () => (subject && time ? { ...subject, time } : null),
    [subject, time, tries],
  );
  const task = useTask(name, job);
  useEffect(() => {
    if (task.result && subject && time) setFound({ subject, result: task.result, time });
  }, [task.result, subject, time]);
  const result: Result<Name> | undefined = task.result ?? known?.result;
  const busy = task.busy || task.result !== undefined;
  return {
    ...task,
    result,
    busy,
    longer: next && Math.max(next, most),
    resume: () => setTries(tries + 1),
  };
}
