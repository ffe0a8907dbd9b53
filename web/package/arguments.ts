// JavaScript values as what the modules take.

import { InputError, refusal } from "./errors.js";
import type { Player, ReadOptions } from "./types.js";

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

/** The options as crates/inarow-wasm/src/options.rs reads them. The rules come first, so that others win. */
export function optionsText(options: ReadOptions): string {
  checkOptions(options);
  const { rules, ...others } = options;
  const isObject = typeof rules === "object" && rules !== null && !Array.isArray(rules);
  const ofRules: [string, unknown][] = isObject
    ? Object.entries(rules).map(([name, value]) => [`rules.${name}`, value])
    : [["rules", rules]];
  const safe = (text: string): string =>
    text.replaceAll("\x1e", "\ufffd").replaceAll("\x1f", "\ufffd");
  const item = (value: unknown): string =>
    typeof value === "string" ? `"${safe(value)}"` : toJson(value ?? null);
  return [...ofRules, ...Object.entries<unknown>(others)]
    .filter(([name, value]) => name !== "onNote" && value !== undefined && value !== null)
    .map(([name, value]) =>
      [safe(name), ...Array.from(Array.isArray(value) ? value : [value], item)].join("\x1f"),
    )
    .join("\x1e");
}

/** A player crosses as whether it is O. */
export function isO(player: Player | null | undefined): boolean | undefined {
  if (player === undefined || player === null) return undefined;
  if (!["x", "o"].includes(player))
    throw refusal("rules", `a player is "x" or "o", not ${toJson(player)}`);
  return player === "o";
}
