// Runs tasks in workers, which are kept so that each unpacks its modules once.

import { useLayoutEffect, useState } from "preact/hooks";
import { NOT_LOADED } from "./problems.js";
import type { Job, Outcome, Reply, TaskName } from "./tasks.js";

/** Those that search are kept apart, for they have the solver and its table. */
const idle = { search: [] as Worker[], other: [] as Worker[] };
const SEARCHES: TaskName[] = ["study", "review", "choose", "puzzle"];

/** Gives a function that stops the task. A search cannot hear messages, so that ends its worker. */
export function run<Name extends TaskName>(
  name: Name,
  job: Job<Name>,
  hear: (reply: Reply<Name>) => void,
): () => void {
  const pool = SEARCHES.includes(name) ? idle.search : idle.other;
  let worker: Worker | null =
    pool.pop() ?? new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  const stop = (): void => {
    worker?.terminate();
    worker = null;
  };
  const pass = (reply: Reply<Name>): void => {
    if (!worker) return;
    // A failure may have left a module unusable.
    if (reply.problem?.kind === "failure") stop();
    else if (reply.isLast) {
      pool.push(worker);
      worker = null;
    }
    hear(reply);
  };
  worker.onmessage = ({ data }: MessageEvent<Reply<Name>>) => pass(data);
  worker.onerror = () => pass({ problem: NOT_LOADED, isLast: true });
  worker.postMessage({ name, job });
  return stop;
}

/** Its outcome is the present job's so far, and never that of an earlier one. */
export interface Task<Name extends TaskName> extends Outcome<Name> {
  busy: boolean;
  /** It was cancelled, or failed. */
  hasStopped: boolean;
  /** The last outcome of any job, for a text that is still being typed. */
  latest?: Outcome<Name>;
  cancel: () => void;
  retry: () => void;
}

interface Progress<Name extends TaskName> extends Reply<Name> {
  job: Job<Name> | null;
  isCancelled?: boolean;
}

/** Runs each new `job`, and drops the last with whatever it found. */
export function useTask<Name extends TaskName>(name: Name, job: Job<Name> | null): Task<Name> {
  const [latest, setLatest] = useState<Progress<Name>>();
  const own = job && latest?.job === job ? latest : undefined;
  const busy = job !== null && !own?.isLast;
  useLayoutEffect(
    () => (busy ? run(name, job, (reply) => setLatest({ ...reply, job })) : undefined),
    [name, job, busy],
  );
  return {
    result: own?.result,
    problem: own?.problem,
    busy,
    hasStopped: Boolean(own?.isCancelled ?? own?.problem),
    latest,
    cancel: () => setLatest({ ...own, job, isLast: true, isCancelled: true }),
    retry: () => setLatest({ job, result: own?.result, isLast: false }),
  };
}
