// The module that knows gzip, the text encodings and the writers, ready to call.

import { initSync, readBytes, readText } from "../generated/formats.js";
import packed from "../generated/formats_packed.js";
import { checkLength, checkOptions, optionsText } from "./arguments.js";
import { refusal } from "./errors.js";
import { reading, type Reading, type Subject } from "./records.js";
import type { ReadOptions, Verdict } from "./types.js";
import { unpack } from "./unpack.js";

initSync({ module: unpack(packed) });

export { gameOf, moveOrder, sentences, sgf, standings, svg } from "../generated/formats.js";

/** What a verdict also has if it was read in detail, for the page. */
export interface Details {
  /** Who is to move, by the record or else by the counts. */
  mover: "x" | "o" | null;
  sentences: string[];
  /** With any refused move; null for a board that is too large for SGF. */
  sgf: string | null;
}

function asBytes(file: unknown): Uint8Array {
  if (file instanceof ArrayBuffer) return new Uint8Array(file);
  if (ArrayBuffer.isView(file))
    return new Uint8Array(file.buffer, file.byteOffset, file.byteLength);
  throw refusal("format", "expected a file's bytes, as a Uint8Array or an ArrayBuffer");
}

/** Reads a file's bytes, or its text. */
export function readFile<V extends Verdict>(
  subject: Subject,
  file: unknown,
  options: ReadOptions & { name?: string },
  most: number,
  detailed = false,
): Reading<V> {
  checkOptions(options);
  const { name, ...others } = options;
  if (!["string", "undefined"].includes(typeof name))
    throw refusal("rules", "name is the file's name");
  const content = typeof file === "string" ? file : asBytes(file);
  checkLength(content.length);
  const request = [name, optionsText(others), subject === "game", most, detailed] as const;
  return reading(() =>
    typeof content === "string" ? readText(content, ...request) : readBytes(content, ...request),
  );
}
