import type { Cell, Hint, Problem } from "./types.js";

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

/** @internal A cell, a column, or words. */
export type Move = Cell | number | string;

function moveInWords(move: Move): string {
  if (typeof move === "string") return move;
  return typeof move === "number" ? `column ${move}` : `(${move.join(", ")})`;
}

/** @internal The error for the JSON that a module threw. */
export function revived(thrown: string, move: Move): Error {
  const failure = JSON.parse(thrown) as Problem | { refused: string; reason: string };
  return "refused" in failure
    ? new IllegalMoveError(moveInWords(move), failure.reason, failure.refused)
    : new InputError(failure);
}
