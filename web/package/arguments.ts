// JavaScript values as what the modules take.

import { InputError, refusal } from "./errors.js";
import type { CheckOptions, Verdict } from "./types.js";

/** The most characters or bytes in one call. A module's memory must hold them, and their verdicts. */
const MOST_INPUT = 2 ** 28;

export function checkLength(length: number): void {
  if (length > MOST_INPUT) throw refusal("limit", "the input is longer than the limit of 256 MiB");
}

/** Keeps JSON from making an empty cell of what is not one. */
function plain(this: Record<string, unknown>, key: string, given: unknown): unknown {
  // Node's Buffer has already been through its own `toJSON`.
  const value = ArrayBuffer.isView(this[key]) ? this[key] : given;
  if (typeof value === "object" && value !== null) {
    if (ArrayBuffer.isView(value)) {
      const items = value as Uint8Array;
      checkLength(4 * items.length);
      return Array.from(items);
    }
    if (Array.isArray(value)) checkLength(4 * value.length);
    return value;
  }
  if (typeof value === "bigint") return Number(value);
  if (typeof value === "function" || typeof value === "symbol") {
    throw refusal("mark", `the value at [${key}] is a ${typeof value}`);
  }
  if (typeof value === "number" && !Number.isFinite(value)) {
    throw refusal("mark", `the value at [${key}] is ${value}`);
  }
  return value;
}

/** They stand for three values that text could not tell apart. */
const STAND_INS = ["empty_cell", "x_cell", "o_cell"];

function needsStandIns(cells: unknown): cells is unknown[] {
  if (!Array.isArray(cells) || cells.length !== 3 || new Set(cells).size !== 3) return false;
  if (cells.some((cell) => typeof cell === "symbol" || Object(cell) === cell)) return true;
  const words = cells.map((cell) =>
    String(cell ?? null)
      .trim()
      .toLowerCase(),
  );
  return new Set(words).size < 3 || words.includes("", 1);
}

export function toJson(value: unknown, cells?: unknown[]): string {
  function standIn(this: Record<string, unknown>, key: string, given: unknown): unknown {
    const code = cells?.findIndex((cell) => (cell ?? null) === (this[key] ?? null));
    return STAND_INS[code ?? -1] ?? plain.call(this, key, given);
  }
  try {
    return JSON.stringify(value, cells ? standIn : plain);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw refusal("syntax", "the value holds itself, or is too deep or too large");
  }
}

/** Text stays as it is, and the readers take anything else as JSON. */
export function toText(input: unknown, { cells }: CheckOptions = {}): string {
  if (typeof input !== "string" && (typeof input !== "object" || input === null)) {
    throw refusal(
      "format",
      `expected text, an array or an object, not ${input === null ? "null" : typeof input}`,
    );
  }
  const own = needsStandIns(cells) ? cells : undefined;
  if (own && typeof input === "string") {
    throw refusal("rules", "text cannot tell these cells apart, so give an array");
  }
  const text = typeof input === "string" ? input : toJson(input, own);
  checkLength(text.length);
  return text;
}

/** Refuses what an untyped caller may pass for options, such as a game's name. */
export function checkOptions(options: unknown, known?: readonly string[]): void {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw refusal("rules", 'options are an object, such as { rules: "connect4" }');
  }
  const unknown = known && Object.keys(options).find((name) => !known.includes(name));
  if (unknown !== undefined) throw refusal("rules", `there is no option "${unknown}"`);
}

export function optionsJson(options: object): string {
  checkOptions(options);
  const spelled = (_: string, value: unknown): unknown =>
    typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value))
      ? String(value)
      : value;
  const { cells } = options as CheckOptions;
  return JSON.stringify(
    { ...options, cells: needsStandIns(cells) ? STAND_INS : cells, onNote: undefined },
    spelled,
  );
}

export function isVerdict(value: unknown): value is Verdict {
  const fields = ["rules", "board", "status", "lines"];
  return typeof value === "object" && value !== null && fields.every((field) => field in value);
}

/** A verdict is a plain object, which may have been through JSON or a worker. Its lines follow from its board. */
export function verdictJson(verdict: Verdict): string {
  if (!isVerdict(verdict))
    throw refusal("format", "expected a verdict, as check() and replay() give");
  return toJson({ ...verdict, lines: undefined });
}
