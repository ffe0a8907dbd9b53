import { useEffect, useRef, useState } from "preact/hooks";
import { plainProblem } from "../package/errors.js";
import type { Problem } from "../package/index.js";
import type { Job, Reply, Result, TaskName } from "./tasks.js";

interface Outcome<Name extends TaskName> {
  job: Job<Name>;
  result?: Result<Name>;
  problem?: Problem;
}

export interface Task<Name extends TaskName> {
  busy: boolean;
  /** How many steps of the present job are done. */
  steps: number;
  /** The outcome of the present job. Both are missing while it runs, and once it is cancelled. */
  result?: Result<Name>;
  problem?: Problem;
  /** The latest outcome of any job, to show until there is a new one. */
  latest?: Outcome<Name>;
  cancel: () => void;
}

/** Runs each new `job` in a worker. A search cannot hear messages, so stopping it ends the worker. */
export function useTask<Name extends TaskName>(name: Name, job: Job<Name> | null): Task<Name> {
  const worker = useRef<Worker | null>(null);
  const [latest, setLatest] = useState<Outcome<Name> | undefined>(undefined);
  const [steps, setSteps] = useState(0);
  const stop = (): void => {
    worker.current?.terminate();
    worker.current = null;
  };

  useEffect(() => {
    if (!job) return;
    let running = true;
    setSteps(0);
    worker.current ??= new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.current.onmessage = ({ data }: MessageEvent<Reply<Name>>) => {
      if (data === "progress") return setSteps((done) => done + 1);
      running = false;
      // A failure may have left its module unusable.
      if (data.problem?.kind === "failure") stop();
      setLatest({ job, ...data });
    };
    worker.current.onerror = () => {
      stop();
      setLatest({
        job,
        problem: plainProblem("failure", "part of the page did not load; reload it"),
      });
    };
    worker.current.postMessage({ name, job });
    return () => {
      if (running) stop();
    };
  }, [name, job]);
  useEffect(() => stop, []);

  const present = latest?.job === job ? latest : undefined;
  const cancel = (): void => {
    stop();
    if (job) setLatest({ job });
  };
  return {
    busy: job !== null && !present,
    steps,
    result: present?.result,
    problem: present?.problem,
    latest,
    cancel,
  };
}
