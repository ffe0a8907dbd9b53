// The command line's cases, through the package. VERDICT_CASES names another file of them.

import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { expect, test } from "vitest";
import type { RuleOptions } from "../package/index.js";
import { inarow } from "./built.js";

interface Case {
  name: string;
  args: string[];
  stdin?: string;
  exit?: number;
  expect: object[];
}

const file = process.env.VERDICT_CASES ?? "../crates/inarow-cli/tests/cases/verdicts.jsonl";
const cases = readFileSync(file, "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line) as Case);

const [text, flag] = [{ type: "string" }, { type: "boolean" }] as const;
const FLAGS = {
  game: text,
  rows: text,
  cols: text,
  k: { ...text, short: "k" },
  rule: text,
  first: text,
  gravity: flag,
  "no-gravity": flag,
  strict: flag,
};

test.each(cases)("$name", ({ args, stdin, exit = 0, expect: expected }) => {
  const { values, positionals } = parseArgs({ args, options: FLAGS, allowPositionals: true });
  const [command, input = stdin ?? ""] = positionals;
  const { game, rule, first, strict } = values;
  const [rows, cols, k] = [values.rows, values.cols, values.k].map(
    (count) => count && Number(count),
  );
  const gravity = values["no-gravity"] ? false : values.gravity;
  const rules = { game, rows, cols, k, rule, first, gravity } as RuleOptions;
  const judge = command === "check" ? inarow.checkAll : inarow.replayAll;
  const records = judge(input, { rules, onNote: () => {} });

  expect(JSON.parse(JSON.stringify(records))).toMatchObject(expected);
  const codes = records.map((record) =>
    record instanceof inarow.InputError ? 2 : Number(strict === true && !record.legal),
  );
  expect(Math.max(...codes)).toBe(exit);
});
