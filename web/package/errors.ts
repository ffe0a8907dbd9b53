import type { Hint, Problem } from "./types.js";

/** Input or options that cannot be read. */
export class InputError extends Error implements Problem {
  override readonly name = "InputError";
  readonly kind: string;
  readonly reason: string;
  readonly place: Problem["place"];
  readonly hints: Hint[];
  /** The file's name. */
  readonly source: string | null;
  /** The record's first line, from 1; null if no one record is at fault. */
  readonly line: number | null;
  /** The record's other columns or keys. */
  readonly extra: Record<string, unknown>;

  /** @internal */
  constructor(
    problem: Problem,
    record?: { source: string | null; line: number; extra: Record<string, unknown> },
  ) {
    super(problem.message);
    this.kind = problem.kind;
    this.reason = problem.reason;
    this.place = problem.place;
    this.hints = problem.hints;
    this.source = record?.source ?? null;
    this.line = record?.line ?? null;
    this.extra = record?.extra ?? {};
  }

  /** What the command line prints in the place of the record. */
  toJSON(): {
    source: string | null;
    line: number | null;
    error: string;
    kind: string;
    extra: Record<string, unknown>;
  } {
    const { source, line, message, kind, extra } = this;
    return { source, line, error: message, kind, extra };
  }
}

/** A move that the rules refuse. The game is unchanged. */
export class IllegalMoveError extends Error {
  override readonly name = "IllegalMoveError";
  /** `occupied`, `off_board`, `column_full`, `floating`, `no_gravity`, `forbidden`, `no_pass`, `wrong_board` or `played_after_end`. */
  readonly kind: string;
  /** Why, without the move. */
  readonly reason: string;

  /** @internal */
  constructor(move: string, reason: string, kind: string) {
    super(`${move} is refused: ${reason}`);
    this.kind = kind;
    this.reason = reason;
  }
}

/** @internal */
export function plainProblem(kind: string, reason: string): Problem {
  const place = { line: null, row: null, cell: null, column: null };
  return { kind, message: reason, reason, place, hints: [] };
}

/** @internal */
export function refusal(kind: string, reason: string): InputError {
  return new InputError(plainProblem(kind, reason));
}

/** @internal The error for what a module threw, which is a string of JSON. */
export function revived(thrown: unknown, move = "the move"): unknown {
  if (typeof thrown !== "string") return thrown;
  const failure = JSON.parse(thrown) as Problem | { refused: string; reason: string };
  return "refused" in failure
    ? new IllegalMoveError(move, failure.reason, failure.refused)
    : new InputError(failure);
}

/** @internal Calls a module, and throws its failure as a typed error. */
export function guarded<T>(call: () => T): T {
  try {
    return call();
  } catch (thrown) {
    throw revived(thrown);
  }
}

/** @internal The same, for a call that gives JSON. */
export function parsed<T>(call: () => string): T {
  return JSON.parse(guarded(call)) as T;
}
