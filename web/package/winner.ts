import { optionsJson, toText } from "./arguments.js";
import { statusOfNine, withPlain } from "./plain.js";
import { only, reading } from "./records.js";
import * as referee from "./referee.js";
import type { BoardInput, CheckOptions, GameName, Player } from "./types.js";

/** By the code of the status. Where both have a line, the reader is left to refuse the board. */
const WINNERS = [null, "x", "o", undefined, null] as const;

/**
 * Who has won on a board, or null. It takes what `check` takes, or a game's name. Whether play
 * could have reached the board is not looked at.
 * @throws InputError if it cannot be read, or both have a line.
 */
export function winner(board: BoardInput, rules?: GameName | CheckOptions): Player | null {
  const status =
    rules === undefined && Array.isArray(board) && board.length === 9 ? statusOfNine(board) : -1;
  const found = status < 0 ? undefined : WINNERS[status];
  return found === undefined ? winnerOfAny(board, rules) : found;
}

let lastName: unknown;
let lastJson = "{}";

function winnerOfAny(board: BoardInput, rules?: GameName | CheckOptions): Player | null {
  if (rules !== lastName || typeof rules === "object") {
    lastJson = optionsJson(asOptions(rules));
    lastName = rules;
  }
  const json = lastJson;
  const found = WINNERS[withPlain(board, json, referee.plainStatus) ?? -1];
  if (found !== undefined) return found;
  const options = asOptions(rules);
  const text = toText(board, options);
  const read = reading<{ winner: Player | null }>(referee.guard, () => referee.winner(text, json));
  return only(read, options).winner;
}

function asOptions(given: GameName | CheckOptions = {}): CheckOptions {
  return typeof given === "object" ? given : { rules: given };
}
