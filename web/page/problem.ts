import { InputError, plainProblem } from "../package/errors.js";
import type { Problem } from "../package/types.js";

/** An error's own fields do not survive the way out of a worker. */
export function problemOf(error: unknown): Problem {
  if (!(error instanceof InputError)) {
    return plainProblem("failure", error instanceof Error ? error.message : String(error));
  }
  const { kind, message, reason, place, hints } = error;
  return { kind, message, reason, place, hints };
}
