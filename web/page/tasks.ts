// What runs in a worker: all reading, writing and search.

import type { Findings } from "../package/formats.js";
import type { Problem, Verdict } from "../package/index.js";
import { loadFormats } from "./modules.js";
import { read } from "./records.js";
import { choose, puzzle, review, study } from "./searches.js";

async function words({ verdict }: { verdict: Verdict }): Promise<string | undefined> {
  return (await loadFormats()).sentences(verdict)[0];
}

async function svg(job: { verdict: Verdict; findings?: Findings }): Promise<string> {
  return (await loadFormats()).toSvg(job.verdict, job.findings);
}

async function sgf({ verdict }: { verdict: Verdict }): Promise<string> {
  return (await loadFormats()).toSgf(verdict);
}

export const TASKS = { read, study, review, choose, puzzle, words, svg, sgf };

export type TaskName = keyof typeof TASKS;
export type Job<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[0];
export type Result<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;

export interface Outcome<Name extends TaskName> {
  result?: Result<Name>;
  problem?: Problem;
}

/** A search may give results before its last. */
export interface Reply<Name extends TaskName> extends Outcome<Name> {
  isLast: boolean;
}
