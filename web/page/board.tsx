import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Cell } from "../package/index.js";
import { CELL, Drawing, lookOf, marginOf, type Position } from "./drawing.js";
import { moveName } from "./words.js";

const LEGENDS = {
  paper: "",
  discs: "X is red and O is yellow.",
  stones: "X is black and O is white.",
};

/** What the picture shows on each cell beside its mark, for a screen reader. */
function remarks({
  lines = [],
  forbidden = [],
  last,
  best,
  labels = [],
}: Position): Map<string, string> {
  const all = new Map<string, string>();
  const add = (cell: Cell, remark: string): unknown =>
    all.set(cell.join(), `${all.get(cell.join()) ?? ""}, ${remark}`);
  for (const cell of new Map(lines.flat().map((cell) => [cell.join(), cell])).values())
    add(cell, "in a winning line");
  for (const cell of forbidden) add(cell, "forbidden to X");
  for (const { cell, spoken } of labels) add(cell, spoken);
  if (last) add(last, "last move");
  if (best) add(best, "best move");
  return all;
}

interface Props {
  position: Position;
  /** Without it the board can only be read. */
  onPick?: (cell: Cell) => void;
  /** How to use it. */
  advice?: string;
}

/** A picture, under a grid of clear cells for the pointer, the keyboard and screen readers. */
export function Board({ position, onPick, advice }: Props): JSX.Element {
  const { rules } = position;
  const grid = useRef<HTMLDivElement | null>(null);
  const [visited, setVisited] = useState<Cell>([0, 0]);
  const within = ([row, col]: Cell): Cell => [
    Math.max(0, Math.min(row, rules.rows - 1)),
    Math.max(0, Math.min(col, rules.cols - 1)),
  ];
  const [row, col] = within(visited);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const targets: Partial<Record<string, Cell>> = {
      ArrowUp: [row - 1, col],
      ArrowDown: [row + 1, col],
      ArrowLeft: [row, col - 1],
      ArrowRight: [row, col + 1],
      Home: [row, 0],
      End: [row, rules.cols],
      PageUp: [0, col],
      PageDown: [rules.rows, col],
    };
    const target = targets[event.key];
    if (target) {
      const next = within(target);
      setVisited(next);
      (grid.current?.children[next[0]]?.children[next[1]] as HTMLElement | undefined)?.focus();
    } else if (event.key === "Enter" || event.key === " ") onPick?.([row, col]);
    else return;
    event.preventDefault();
  }

  const [look, margin, spoken] = [lookOf(rules), marginOf(rules), remarks(position)];
  const [width, height] = [rules.cols * CELL + 2 * margin, rules.rows * CELL + 1.5 * margin];
  const [across, down] = [(100 * margin) / width, (100 * margin) / height];
  return (
    <>
      <div
        class={`board ${look}`}
        style={{ "--aspect": `${width / height}`, "--cols": `${rules.cols}` }}
      >
        <Drawing position={position} />
        <div
          ref={grid}
          role="grid"
          aria-label={`Board of ${rules.rows} rows and ${rules.cols} columns`}
          aria-describedby="board-advice"
          aria-readonly={!onPick}
          style={{ inset: `${down / 2}% ${across}% ${down}%` }}
          onKeyDown={onKeyDown}
        >
          {position.board.split("/").map((marks, r) => (
            <div role="row">
              {[...marks].map((mark, c) => (
                <div
                  role="gridcell"
                  tabIndex={r === row && c === col ? 0 : -1}
                  aria-label={`${moveName([r, c], rules)}, ${mark === "." ? "empty" : mark}${spoken.get(`${r},${c}`) ?? ""}`}
                  onFocus={() => setVisited([r, c])}
                  onClick={() => onPick?.([r, c])}
                />
              ))}
            </div>
          ))}
        </div>
      </div>
      <p id="board-advice" class="quiet">
        {LEGENDS[look]} {advice}
      </p>
    </>
  );
}
