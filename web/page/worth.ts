// What a chance or a value means for a player.

import type { Player } from "../package/index.js";
import type { Value } from "../package/solve.js";

export type Worth = "win" | "draw" | "loss";

/** The result that a chance stands for; null if it is an opinion. */
export function provenValue(chance: number): Value {
  return chance === 1 ? "x_wins" : chance === 0 ? "o_wins" : chance === 0.5 ? "draw" : null;
}

export function worth(value: NonNullable<Value>, mover: Player): Worth {
  return value === "draw" ? "draw" : value === `${mover}_wins` ? "win" : "loss";
}

/** An opinion of X's chance as a player's whole percent, which is never 0 or 100. */
export function percent(chance: number, player: Player): number {
  const own = Math.min(Math.max(Math.round(100 * chance), 1), 99);
  return player === "x" ? own : 100 - own;
}

export function chanceInWords(chance: number): string {
  const value = provenValue(chance);
  if (!value) return `Opinion: X ${percent(chance, "x")}%, O ${percent(chance, "o")}%`;
  return `Proven: ${{ x_wins: "X wins", o_wins: "O wins", draw: "a draw" }[value]}`;
}
