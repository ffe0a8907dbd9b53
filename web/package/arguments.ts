// JavaScript values as what the modules take.

import { InputError, refusal } from "./errors.js";
import type { Verdict } from "./types.js";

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

export function toJson(value: unknown): string {
  try {
    return JSON.stringify(value, plain);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw refusal("syntax", "the value holds itself, or is too deep or too large");
  }
}

/** Text stays as it is, and the readers take anything else as JSON. */
export function toText(input: unknown): string {
  if (typeof input !== "string" && (typeof input !== "object" || input === null)) {
    throw refusal(
      "format",
      `expected text, an array or an object, not ${input === null ? "null" : typeof input}`,
    );
  }
  const text = typeof input === "string" ? input : toJson(input);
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
  return JSON.stringify({ ...options, onNote: undefined }, spelled);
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
