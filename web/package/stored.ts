// A verdict is a plain object, which may have been through JSON or a worker. A module takes it back in
// the stored form of crates/inarow-formats.

import { toJson } from "./arguments.js";
import { refusal } from "./errors.js";
import type { GameVerdict, Verdict } from "./types.js";

export function isVerdict(value: unknown): value is Verdict {
  const fields = ["rules", "board", "status", "lines"];
  return typeof value === "object" && value !== null && fields.every((field) => field in value);
}

export function storedVerdict(verdict: Verdict): string {
  if (!isVerdict(verdict))
    throw refusal("format", "expected a verdict, as check() and replay() give");
  const { rules, board, status, legal, dead, turn, fault } = verdict;
  const { history, recorded, players, end } = verdict as Partial<GameVerdict>;
  // Only a claim stands beside a bare board, or is judged against an unfinished game.
  const isClaim = history
    ? status === "ongoing" && typeof verdict.agrees === "boolean"
    : recorded !== undefined;
  const either = rules.first === "either";
  return toJson({
    board: { rules: either ? { ...rules, first: "x" } : rules, board },
    either,
    status,
    legal,
    dead,
    turn,
    fault: fault && [fault.kind, fault.message, fault.move],
    replay: history && {
      history,
      recorded: isClaim ? null : recorded,
      players: [players?.x ?? "", players?.o ?? ""],
    },
    claim: isClaim ? (recorded ? { status: recorded } : "blank") : null,
    details: { reason: end && ["resignation", "time", "forfeit"].includes(end) ? end : null },
  });
}
