import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Cell } from "../package/index.js";
import { CELL, Drawing, lookOf, marginOf, openBoards, type Position } from "./drawing.js";
import { moveName } from "./words.js";

const LEGENDS = {
  paper: "",
  discs: "X is red and O is yellow.",
  stones: "X is black and O is white.",
};
/** On cells narrower than this a finger slips, so a tap only aims. */
const FINGER_PX = 28;
const DOUBLE_TAP_MS = 400;
const NUDGES: [name: string, arrow: string, down: number, right: number][] = [
  ["left", "←", 0, -1],
  ["up", "↑", -1, 0],
  ["down", "↓", 1, 0],
  ["right", "→", 0, 1],
];

/** What the picture shows on each cell beside its mark, for a screen reader. */
function remarks(position: Position): Map<string, string> {
  const { lines = [], forbidden = [], refused, last, best, labels = [], rules } = position;
  const all = new Map<string, string>();
  const add = (cell: Cell, remark: string): unknown =>
    all.set(cell.join(), `${all.get(cell.join()) ?? ""}, ${remark}`);
  for (const cell of new Map(lines.flat().map((cell) => [cell.join(), cell])).values())
    add(cell, `in a ${rules.misere ? "losing" : "winning"} line`);
  for (const board of openBoards(position)) {
    for (let place = 0; place < 9; place++)
      add(
        [board - (board % 3) + Math.floor(place / 3), (board % 3) * 3 + (place % 3)],
        "in an open board",
      );
  }
  for (const cell of forbidden) add(cell, "forbidden to X");
  for (const { cell, spoken } of labels) add(cell, spoken);
  if (refused) add(refused, "refused move");
  if (last) add(last, "last move");
  if (best) add(best, "best move");
  return all;
}

function clamped(value: number, count: number): number {
  return Math.max(0, Math.min(value, count - 1));
}

interface LayerProps {
  position: Position;
  layer: number;
  spoken: Map<string, string>;
  /** `width` is the cell's, if a finger chose it. */
  choose?: (cell: Cell, width?: number) => void;
}

/** A picture, under a grid of clear cells for the pointer, the keyboard and screen readers. */
function Layer({ position, layer, spoken, choose }: LayerProps): JSX.Element {
  const { rules } = position;
  const [grid, isTouch] = [useRef<HTMLDivElement | null>(null), useRef(false)];
  const [visited, setVisited] = useState<Cell>([0, 0]);
  const [row, col, top] = [
    clamped(visited[0], rules.rows),
    clamped(visited[1], rules.cols),
    layer * rules.rows,
  ];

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
      const next: Cell = [clamped(target[0], rules.rows), clamped(target[1], rules.cols)];
      setVisited(next);
      (grid.current?.children[next[0]]?.children[next[1]] as HTMLElement | undefined)?.focus();
    } else if (event.key === "Enter" || event.key === " ") choose?.([top + row, col]);
    else return;
    event.preventDefault();
  }

  const margin = marginOf(rules);
  const [width, height] = [rules.cols * CELL + 2 * margin, rules.rows * CELL + 1.5 * margin];
  const [across, down] = [(100 * margin) / width, (100 * margin) / height];
  return (
    <div
      class={`board ${lookOf(rules)}`}
      style={{ "--aspect": `${width / height}`, "--cols": `${rules.cols}` }}
    >
      <Drawing position={position} layer={layer} />
      <div
        ref={grid}
        role="grid"
        aria-label={`${rules.layers ? `Layer ${layer + 1}` : "Board"} of ${rules.rows} rows and ${rules.cols} columns`}
        aria-describedby="board-advice"
        aria-readonly={!choose}
        style={{ inset: `${down / 2}% ${across}% ${down}%` }}
        onKeyDown={onKeyDown}
        onPointerDown={(event) => (isTouch.current = event.pointerType === "touch")}
        // On a board that is only read, a click must not take the arrow keys from the replay.
        onMouseDown={(event) => choose ?? event.preventDefault()}
      >
        {position.board
          .split("/")
          .slice(top, top + rules.rows)
          .map((marks, r) => (
            <div role="row">
              {[...marks].map((mark, c) => (
                <div
                  role="gridcell"
                  tabIndex={r === row && c === col ? 0 : -1}
                  aria-label={`${moveName([top + r, c], rules)}, ${mark === "." ? "empty" : mark}${spoken.get(`${top + r},${c}`) ?? ""}`}
                  onFocus={() => setVisited([r, c])}
                  onClick={({ currentTarget }) =>
                    choose?.([top + r, c], isTouch.current ? currentTarget.offsetWidth : undefined)
                  }
                />
              ))}
            </div>
          ))}
      </div>
    </div>
  );
}

interface Props {
  position: Position;
  /** Without it the board can only be read. */
  onPick?: (cell: Cell) => void;
  /** Two quick taps on one cell both count. */
  repeats?: boolean;
  /** How to use it. */
  advice?: string;
}

export function Board({ position, onPick, repeats, advice }: Props): JSX.Element {
  const [{ rules, board }, lastTap] = [position, useRef({ place: "", time: 0 })];
  const [aimed, setAimed] = useState<{ cell: Cell; board: string }>();
  const [aim, layers] = [aimed?.board === board ? aimed.cell : undefined, rules.layers ?? 1];

  function choose(cell: Cell, width?: number): void {
    const [place, last] = [rules.gravity ? `${cell[1]}` : cell.join(), lastTap.current];
    if (width !== undefined) {
      if (!repeats && last.place === place && performance.now() - last.time < DOUBLE_TAP_MS) return;
      if (width < FINGER_PX && !rules.gravity && aim?.join() !== place)
        return setAimed({ cell, board });
      lastTap.current = { place, time: performance.now() };
    }
    setAimed(undefined);
    onPick?.(cell);
  }

  const spoken = remarks(position);
  const drawn = Array.from({ length: layers }, (_, layer) => (
    <Layer
      position={{ ...position, aim }}
      layer={layer}
      spoken={spoken}
      choose={onPick && choose}
    />
  ));
  return (
    <>
      {layers === 1 ? (
        drawn
      ) : (
        <div class="layers">
          {drawn.map((layer, at) => (
            <div>
              <p class="quiet">Layer {at + 1}</p>
              {layer}
            </div>
          ))}
        </div>
      )}
      {aim && (
        <div class="aiming">
          {NUDGES.map(([name, arrow, down, right]) => (
            <button
              aria-label={`Aim ${name}`}
              onClick={() =>
                setAimed({
                  board,
                  cell: [
                    clamped(aim[0] + down, layers * rules.rows),
                    clamped(aim[1] + right, rules.cols),
                  ],
                })
              }
            >
              {arrow}
            </button>
          ))}
          <button onClick={() => choose(aim)}>Place on {moveName(aim, rules)}</button>
        </div>
      )}
      <p id="board-advice" class="quiet">
        {LEGENDS[lookOf(rules)]} {advice}
      </p>
    </>
  );
}
