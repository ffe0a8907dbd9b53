// Reads any value with the referee's module.

import { optionsText, toText } from "./arguments.js";
import { indexed } from "./array.js";
import { InputError, refusal } from "./errors.js";
import { noted, reading, type Reading, type Subject } from "./records.js";
import { readArray, readText } from "./referee.js";
import type { ReadOptions, Verdict } from "./types.js";

export function readSome<V extends Verdict>(
  subject: Subject,
  input: unknown,
  options: ReadOptions,
  most: number,
  detailed = false,
): Reading<V> {
  const settings = optionsText(options);
  const array =
    subject === "board" && !detailed && !options.columns && !options.claim ? indexed(input) : null;
  if (array) {
    const quick = reading<V>(() => readArray(array.shape, array.marks, array.cells, settings));
    // What is not one board may be several, or short rows; the readers of text have the last word.
    if (!(quick.records[0] instanceof InputError)) return quick;
  }
  return reading(() =>
    readText(toText(input), undefined, settings, subject === "game", most, detailed),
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
