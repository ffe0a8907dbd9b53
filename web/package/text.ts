// Reads text, or a value written as JSON, with the referee's module.

import { optionsText, toText } from "./arguments.js";
import { InputError, refusal } from "./errors.js";
import { noted, reading, type Reading, type Subject } from "./records.js";
import { readText } from "./referee.js";
import type { ReadOptions, Verdict } from "./types.js";

export function readSome<V extends Verdict>(
  subject: Subject,
  input: unknown,
  options: ReadOptions,
  most: number,
  detailed = false,
): Reading<V> {
  return reading(() =>
    readText(toText(input), undefined, optionsText(options), subject === "game", most, detailed),
  );
}

export function readOne<V extends Verdict>(
  subject: Subject,
  input: unknown,
  options: ReadOptions,
  detailed = false,
): V {
  const read = readSome<V>(subject, input, options, 2, detailed);
  const error = read.records.find((record) => record instanceof InputError);
  if (error) throw error;
  if (read.records.length !== 1) {
    const many = subject === "game" ? "replayAll" : "checkAll";
    throw refusal("format", `this does not hold exactly one ${subject}; for many, use ${many}()`);
  }
  return noted(read, options)[0] as V;
}
