// The picture of a board. A cell is 40 units wide.

import type { JSX } from "preact";
import { cellName, type Cell, type Rules, type Verdict } from "../package/index.js";
import type { Worth } from "./words.js";

export const CELL = 40;

export interface Label {
  cell: Cell;
  text: string;
  worth: Worth;
  spoken: string;
}

export interface Position extends Pick<Verdict, "small_boards" | "next_board"> {
  rules: Rules;
  /** Canonical text. */
  board: string;
  lines?: Cell[][];
  forbidden?: Cell[];
  last?: Cell | null;
  /** A move that the rules turned down, and a point that a finger has aimed at. */
  refused?: Cell;
  aim?: Cell;
  /** The last move was a mistake. */
  mistaken?: boolean;
  best?: Cell | null;
  labels?: Label[];
}

export type Look = "paper" | "discs" | "stones";

export function lookOf({ gravity, k, cols }: Rules): Look {
  return gravity ? "discs" : k >= 5 && cols >= 9 ? "stones" : "paper";
}

/** The room for the names of the rows and columns. */
export function marginOf({ rows, cols, layers = 1 }: Rules): number {
  // Layers stand side by side at half the size.
  return (2.4 * Math.max(rows, cols) + 3) * Math.min(layers, 2);
}

/** In ultimate, the small boards in which the next move may be. */
export function openBoards({ small_boards: statuses = [], next_board: next }: Position): number[] {
  return statuses.flatMap((status, at) =>
    status === "ongoing" && (next === "any" || next === at) ? [at] : [],
  );
}

function range(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index);
}

function middle(index: number): number {
  return index * CELL + CELL / 2;
}

function at([row, col]: Cell): string {
  return `translate(${middle(col)} ${middle(row)})`;
}

function cross(size: number): string {
  return `M${-size} ${-size}L${size} ${size}M${size} ${-size}L${-size} ${size}`;
}

function Mark({ mark, look }: { mark: string; look: Look }): JSX.Element {
  const size = look === "paper" ? 9.5 : 5;
  return (
    <>
      {look !== "paper" && <circle class="body" r={look === "discs" ? 16.5 : 18.5} />}
      {look !== "stones" && mark === "X" && <path class="glyph" d={cross(size)} />}
      {look !== "stones" && mark === "O" && <circle class="glyph" r={size * 1.15} />}
    </>
  );
}

function Grid({
  rules,
  look,
  children,
}: {
  rules: Rules;
  look: Look;
  children: JSX.Element;
}): JSX.Element {
  const [width, height] = [rules.cols * CELL, rules.rows * CELL];
  // Stones stand on the lines, and marks between them.
  const inset = look === "stones" ? CELL / 2 : 4;
  const lines = (count: number): number[] =>
    look === "stones"
      ? range(count).map(middle)
      : range(count - 1).map((index) => (index + 1) * CELL);
  const across = lines(rules.rows).map((y) => `M${inset} ${y}H${width - inset}`);
  const down = lines(rules.cols).map((x) => `M${x} ${inset}V${height - inset}`);
  const margin = marginOf(rules);
  // On a large board there is room for every other name only.
  const step = Math.max(rules.rows, rules.cols) > 26 ? 2 : 1;
  return (
    <>
      <rect class="ground" x={-2} y={-2} width={width + 4} height={height + 4} rx={margin * 0.4} />
      {children}
      {look !== "discs" && <path class="grid" d={[...across, ...down].join("")} />}
      {rules.ultimate && (
        <path class="bars" d={[across, down].flatMap((all) => [all[2], all[5]]).join("")} />
      )}
      <g class="names" font-size={margin * 0.44}>
        {range(rules.rows).map(
          (row) =>
            (rules.rows - row - 1) % step === 0 && (
              <text x={-margin * 0.58} y={middle(row)}>
                {rules.rows - row}
              </text>
            ),
        )}
        {range(rules.cols).map(
          (col) =>
            col % step === 0 && (
              <text x={middle(col)} y={height + margin * 0.58}>
                {cellName([rules.rows - 1, col], { ...rules, layers: 1 }).slice(0, -1)}
              </text>
            ),
        )}
      </g>
    </>
  );
}

function SmallBoards({ position, isAbove }: { position: Position; isAbove: boolean }): JSX.Element {
  const [open, side] = [openBoards(position), 3 * CELL];
  return (
    <>
      {position.small_boards?.map((status, board) => (
        <g
          transform={`translate(${((board % 3) + 0.5) * side} ${(Math.floor(board / 3) + 0.5) * side})`}
        >
          {!isAbove && (
            <rect
              class={`small ${open.includes(board) ? "open" : status}`}
              x={-side / 2}
              y={-side / 2}
              width={side}
              height={side}
            />
          )}
          {isAbove && status.endsWith("_wins") && (
            <g class={`taken ${status.charAt(0)}`} transform="scale(4)">
              <Mark mark={status.charAt(0).toUpperCase()} look="paper" />
            </g>
          )}
        </g>
      ))}
    </>
  );
}

/** The position of one layer, with its rows counted from its own top. */
function inLayer(position: Position, layer: number): Position {
  const { rules, board, lines = [], labels = [] } = position;
  const top = layer * rules.rows;
  const own = (cell?: Cell | null): Cell | undefined =>
    cell && cell[0] >= top && cell[0] < top + rules.rows && cell[1] >= 0 && cell[1] < rules.cols
      ? [cell[0] - top, cell[1]]
      : undefined;
  return {
    ...position,
    board: board
      .split("/")
      .slice(top, top + rules.rows)
      .join("/"),
    lines: lines.map((line) => line.flatMap((cell) => (own(cell) ? [own(cell) as Cell] : []))),
    labels: labels.flatMap((label) =>
      own(label.cell) ? [{ ...label, cell: own(label.cell) as Cell }] : [],
    ),
    last: own(position.last),
    best: own(position.best),
    refused: own(position.refused),
    aim: own(position.aim),
  };
}

export function Drawing({ position, layer }: { position: Position; layer: number }): JSX.Element {
  const {
    rules,
    board,
    lines = [],
    forbidden = [],
    last,
    mistaken,
    best,
    refused,
    aim,
    labels = [],
  } = inLayer(position, layer);
  const [look, margin] = [lookOf(rules), marginOf(rules)];
  const marks = board
    .split("/")
    .flatMap((marks, row) => [...marks].map((mark, col) => ({ mark, cell: [row, col] as Cell })));
  const point = (cell?: Cell): string => (cell ? `${middle(cell[1])} ${middle(cell[0])}` : "");
  const strokes = lines
    .map((line) => (line.length > 0 ? `M${point(line[0])}L${point(line.at(-1))}` : ""))
    .join("");
  return (
    <svg
      aria-hidden="true"
      viewBox={`${-margin} ${-margin / 2} ${rules.cols * CELL + 2 * margin} ${rules.rows * CELL + 1.5 * margin}`}
    >
      <Grid rules={rules} look={look}>
        <SmallBoards position={position} isAbove={false} />
      </Grid>
      {look === "paper" && <path class="band" d={strokes} />}
      {marks.map(
        ({ mark, cell }) =>
          (mark !== "." || look === "discs") && (
            <g
              key={cell.join()}
              class={mark === "." ? "hole" : `mark ${mark.toLowerCase()}`}
              transform={at(cell)}
            >
              <Mark mark={mark} look={look} />
            </g>
          ),
      )}
      <path class="strike-edge" d={strokes} />
      <path class="strike" d={strokes} />
      <SmallBoards position={position} isAbove />
      {aim && (
        <path
          class="aim"
          d={`M0 ${middle(aim[0])}H${rules.cols * CELL}M${middle(aim[1])} 0V${rules.rows * CELL}`}
        />
      )}
      {aim && <circle class="aim" transform={at(aim)} r={18} />}
      {refused && (
        <g class="refused" transform={at(refused)}>
          <circle r={18} />
          <path d={cross(9)} />
        </g>
      )}
      {forbidden.map((cell) => (
        <path class="forbidden" transform={at(cell)} d={cross(8)} />
      ))}
      {labels.map(({ cell, text, worth }) => (
        <g class={`label ${worth}`} transform={at(cell)}>
          {look === "stones" && <circle r={16} />}
          <text>{text}</text>
        </g>
      ))}
      {best && <circle class="best" transform={at(best)} r={14} />}
      {last && lines.length === 0 && !mistaken && (
        <circle
          class="last"
          transform={at(last)}
          r={look === "stones" ? 6 : look === "discs" ? 12.5 : 17}
        />
      )}
      {last && mistaken && (
        <g
          class="mistake"
          transform={`${at(last)} translate(12 -12) scale(${{ paper: 0.6, discs: 0.9, stones: 1.4 }[look]})`}
        >
          <circle r={8} />
          <text>?</text>
        </g>
      )}
    </svg>
  );
}
