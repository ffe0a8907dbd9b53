// The picture of a board, under a grid of clear cells for the pointer, the keyboard and screen readers.

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Cell, Rules } from "../package/index.js";
import { CELL, Drawing, marginOf } from "./drawing.js";
import { lookOf, remarksOf, type Position } from "./position.js";
import { moveName } from "./words.js";

/** `width` is the cell's, if a finger chose it. */
type Choose = (cell: Cell, width?: number) => void;

export function within([row, col]: Cell, rows: number, cols: number): Cell {
  return [Math.max(0, Math.min(row, rows - 1)), Math.max(0, Math.min(col, cols - 1))];
}

function afterKey(key: string, [row, col]: Cell, { rows, cols }: Rules): Cell | undefined {
  const targets: Partial<Record<string, Cell>> = {
    ArrowUp: [row - 1, col],
    ArrowDown: [row + 1, col],
    ArrowLeft: [row, col - 1],
    ArrowRight: [row, col + 1],
    Home: [row, 0],
    End: [row, cols],
    PageUp: [0, col],
    PageDown: [rows, col],
  };
  return targets[key] && within(targets[key], rows, cols);
}

interface LayerProps {
  position: Position;
  layer: number;
  spoken: Map<string, string>;
  choose: Choose;
}

function Layer({ position, layer, spoken, choose }: LayerProps): JSX.Element {
  const { rules } = position;
  const grid = useRef<HTMLDivElement | null>(null);
  const isTouch = useRef(false);
  const [visited, setVisited] = useState<Cell>([0, 0]);
  const [row, col] = within(visited, rules.rows, rules.cols);
  const top = layer * rules.rows;

  function onKeyDown(event: KeyboardEvent): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const next = afterKey(event.key, [row, col], rules);
    if (next)
      (grid.current?.children[next[0]]?.children[next[1]] as HTMLElement | undefined)?.focus();
    else if (event.key === "Enter" || event.key === " ") choose([top + row, col]);
    else return;
    event.preventDefault();
  }

  const margin = marginOf(rules);
  const [width, height] = [rules.cols * CELL + 2 * margin, rules.rows * CELL + 1.5 * margin];
  const [across, down] = [(100 * margin) / width, (100 * margin) / height];
  const name = rules.layers ? `Layer ${layer + 1}` : "Board";
  const rows = position.board.split("/").slice(top, top + rules.rows);
  return (
    <div
      class={`board ${lookOf(rules)}`}
      style={{ "--aspect": `${width / height}`, "--cols": `${rules.cols}` }}
    >
      {rules.layers && <p class="quiet">{name}</p>}
      <div class="sheet">
        <Drawing position={position} layer={layer} />
        <div
          ref={grid}
          role="grid"
          aria-label={`${name} of ${rules.rows} rows and ${rules.cols} columns`}
          style={{ inset: `${down / 2}% ${across}% ${down}%` }}
          onKeyDown={onKeyDown}
          onPointerDown={(event) => (isTouch.current = event.pointerType === "touch")}
          // A click must not take the arrow keys from the moves.
          onMouseDown={(event) => event.preventDefault()}
        >
          {rows.map((marks, r) => (
            <div role="row">
              {[...marks].map((mark, c) => (
                <div
                  role="gridcell"
                  tabIndex={r === row && c === col ? 0 : -1}
                  aria-label={`${moveName([top + r, c], rules)}, ${mark === "." ? "empty" : mark}${spoken.get(`${top + r},${c}`) ?? ""}`}
                  onFocus={() => setVisited([r, c])}
                  onClick={({ currentTarget }) =>
                    choose([top + r, c], isTouch.current ? currentTarget.offsetWidth : undefined)
                  }
                />
              ))}
            </div>
          ))}
        </div>
      </div>
    </div>
  );
}

export function Board({ position, choose }: { position: Position; choose: Choose }): JSX.Element {
  const layers = position.rules.layers ?? 1;
  const spoken = remarksOf(position);
  const across = Math.ceil(Math.sqrt(layers));
  const style = { "--across": `${across}`, "--down": `${Math.ceil(layers / across)}` };
  return (
    <div class={layers > 1 ? "layers many" : "layers"} style={style}>
      {Array.from({ length: layers }, (_, layer) => (
        <Layer position={position} layer={layer} spoken={spoken} choose={choose} />
      ))}
    </div>
  );
}
