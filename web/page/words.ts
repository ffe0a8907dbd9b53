import type { Cell, Player, Problem, Rules } from "../package/index.js";
import type { ReviewedMove, Value } from "../package/solve.js";

export function columnName(col: number): string {
  return (
    (col < 26 ? "" : columnName(Math.floor(col / 26) - 1)) + String.fromCharCode(97 + (col % 26))
  );
}

/** As people name it, with `a1` at the bottom left. */
export function moveName(cell: Cell | null, rules: Rules): string {
  return cell ? `${columnName(cell[1])}${rules.rows - cell[0]}` : "pass";
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** The place and the reason, without the hints, which the page makes into controls. */
export function problemInWords({ place, reason }: Problem): string {
  const parts = (["line", "row", "column", "cell"] as const).flatMap((part) =>
    place[part] ? [`${part} ${place[part]}`] : [],
  );
  const text = parts.length > 0 ? `${parts.join(", ")}: ${reason}` : reason;
  // A reason may begin with a name such as k, whose case matters.
  return text.replace(/^(?!k )./, (first) => first.toUpperCase()).replace(/\.?$/, ".");
}

const RESULTS = { x_wins: "a win for X", o_wins: "a win for O", draw: "a draw" };

export type Worth = "win" | "draw" | "loss";

export function worth(value: NonNullable<Value>, mover: Player): Worth {
  return value === "draw" ? "draw" : value === `${mover}_wins` ? "win" : "loss";
}

export function optionInWords(kind: Worth, label: string): string {
  return (
    { win: "wins", draw: "draws", loss: "loses" }[kind] + label.slice(1).replace(/.+/, " in $&")
  );
}

/** What was wrong with a move, if anything was found. */
export function mistakeInWords(
  { blunder, missed, before, after, best }: ReviewedMove,
  rules: Rules,
): string | null {
  if (!blunder && !missed) return null;
  const fall =
    blunder && before && after ? [`A blunder: ${RESULTS[before]} became ${RESULTS[after]}.`] : [];
  const oversight = missed ? [`It missed ${missed === "win" ? "a win at once" : "a block"}.`] : [];
  const better =
    best && (blunder || missed === "win") ? [`Better was ${moveName(best, rules)}.`] : [];
  return [...fall, ...oversight, ...better].join(" ");
}
