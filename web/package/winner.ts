import { optionsJson, toText } from "./arguments.js";
import { statusOfNine, withPlain } from "./plain.js";
import { only, reading } from "./records.js";
import * as referee from "./referee.js";
import type { BoardInput, CheckOptions, Player, RuleOptions } from "./types.js";

/** By the code of the status. Where both have a line, the reader is left to refuse the board. */
const WINNERS = [null, "x", "o", undefined, null] as const;

/**
 * Who has won on a board, or null. It takes what `check` takes, or the rules by themselves. Whether play
 * could have reached the board is not looked at.
 * @throws InputError if it cannot be read, or both have a line.
 */
export function winner(board: BoardInput, rules?: RuleOptions | CheckOptions): Player | null {
  const status =
    rules === undefined && Array.isArray(board) && board.length === 9 ? statusOfNine(board) : -1;
  const found = status < 0 ? undefined : WINNERS[status];
  return found === undefined ? winnerOfAny(board, rules) : found;
}

let lastName: unknown;
let lastJson = "{}";

function winnerOfAny(board: BoardInput, rules?: RuleOptions | CheckOptions): Player | null {
  if (rules !== lastName || typeof rules === "object") {
    lastJson = optionsJson(asOptions(rules));
    lastName = rules;
  }
  const json = lastJson;
  const found = WINNERS[withPlain(board, json, referee.plainStatus) ?? -1];
  if (found !== undefined) return found;
  const read = reading<{ winner: Player | null }>(() => referee.winner(toText(board), json));
  return only(read, asOptions(rules)).winner;
}

function asOptions(given: RuleOptions | CheckOptions = {}): CheckOptions {
  const isRules =
    typeof given !== "object" ||
    ["game", "rows", "cols", "layers", "k", "gravity", "misere", "ultimate"].some(
      (name) => name in (given ?? {}),
    );
  return isRules ? { rules: given } : given;
}
