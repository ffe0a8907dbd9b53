import { cellName, type Cell, type Problem, type Rules } from "../package/index.js";

export function moveName(cell: Cell | null, rules: Rules): string {
  return cell ? cellName(cell, rules) : "pass";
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
