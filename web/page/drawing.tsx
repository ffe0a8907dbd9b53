// The picture of a board. A cell is 40 units wide.

import type { JSX } from "preact";
import { cellName, winningLine, type Cell, type Rules } from "../package/index.js";
import { lookOf, openBoards, type Look, type Position } from "./position.js";

export const CELL = 40;

/** The room for the names of the rows and columns. */
export function marginOf({ rows, cols, layers = 1 }: Rules): number {
  // Layers stand side by side and smaller.
  return (2.4 * Math.max(rows, cols) + 3) * Math.min(layers, 1.5);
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

/** In ultimate, the line of three small boards that won the game. */
function LineOfBoards({ position }: { position: Position }): JSX.Element | null {
  const winners = position.small_boards?.map((status) =>
    status.endsWith("_wins") ? status : null,
  );
  const line = winners && winningLine(winners, { k: 3, empty: null });
  const middles = line?.cells.map(([row, col]): Cell => [3 * row + 1, 3 * col + 1]);
  return middles ? <path class="line-of-boards" d={strokeOf(middles)} /> : null;
}

function strokeOf(line: Cell[]): string {
  const ends = [line[0], line.at(-1)].map(
    (cell) => cell && `${middle(cell[1])} ${middle(cell[0])}`,
  );
  return line.length > 0 ? `M${ends.join("L")}` : "";
}

interface Props {
  position: Position;
  /** A cell with its row counted from the top of the layer that is drawn, or none if it is in another. */
  own: (cell?: Cell | null) => Cell[];
}

function Marks({ position, own }: Props): JSX.Element {
  const look = lookOf(position.rules);
  const numbered = position.isNumbered ? (position.history ?? []) : [];
  const numbers = new Map(numbered.map((cell, at) => [cell?.join(), at + 1]));
  const drawn = (mark: string, cell: Cell): JSX.Element[] =>
    own(mark !== "." || look === "discs" ? cell : null).map((place) => {
      const number = numbers.get(cell.join());
      const kind = mark === "." ? "hole" : `mark ${mark.toLowerCase()}`;
      return (
        <g key={cell.join()} class={number ? `${kind} numbered` : kind} transform={at(place)}>
          <Mark mark={mark} look={look} />
          {number && <text>{number}</text>}
        </g>
      );
    });
  const rows = position.board.split("/");
  return (
    <>{rows.flatMap((marks, row) => [...marks].flatMap((mark, col) => drawn(mark, [row, col])))}</>
  );
}

/** What stands on the marks and the empty cells. */
function Signs({ position, own }: Props): JSX.Element {
  const { rules, forbidden = [], labels = [], refused, history, mistaken, best, aim } = position;
  const look = lookOf(rules);
  const badge = `translate(12 -12) scale(${{ paper: 0.6, discs: 0.9, stones: 1.4 }[look]})`;
  const crosshair = ([row, col]: Cell): string =>
    `M0 ${middle(row)}H${rules.cols * CELL}M${middle(col)} 0V${rules.rows * CELL}`;
  return (
    <>
      {forbidden.flatMap(own).map((cell) => (
        <path class="forbidden" transform={at(cell)} d={cross(8)} />
      ))}
      {own(refused?.cell).map((cell) => (
        <g class={`refused mark ${refused?.player}`} transform={at(cell)}>
          <Mark mark={refused?.player.toUpperCase() ?? ""} look={look} />
          <circle class="ring" r={18} />
        </g>
      ))}
      {labels.flatMap(({ cell, text, kind }) =>
        own(cell).map((place) => (
          <g class={`label ${kind}`} transform={at(place)}>
            {look === "stones" && <rect x={-18} y={-12} width={36} height={24} rx={3} />}
            <text>{text}</text>
          </g>
        )),
      )}
      {own(best).map((cell) => (
        <circle class="best" transform={at(cell)} r={14} />
      ))}
      {own(mistaken ? history?.at(-1) : null).map((cell) => (
        <g class="mistake" transform={`${at(cell)} ${badge}`}>
          <circle r={8} />
          <text>?</text>
        </g>
      ))}
      {own(aim).map((cell) => (
        <g class="aim">
          <path d={crosshair(cell)} />
          <circle transform={at(cell)} r={18} />
        </g>
      ))}
    </>
  );
}

export function Drawing({ position, layer }: { position: Position; layer: number }): JSX.Element {
  const { rules, lines = [], history } = position;
  const look = lookOf(rules);
  const margin = marginOf(rules);
  const own: Props["own"] = (cell) => {
    const [row, col] = cell ? [cell[0] - layer * rules.rows, cell[1]] : [-1, -1];
    return row >= 0 && row < rules.rows && col >= 0 && col < rules.cols ? [[row, col]] : [];
  };
  const strokes = lines.map((line) => strokeOf(line.flatMap(own))).join("");
  const last = own(history?.at(-1));
  return (
    <svg
      aria-hidden="true"
      class={rules.misere ? "misere" : undefined}
      viewBox={`${-margin} ${-margin / 2} ${rules.cols * CELL + 2 * margin} ${rules.rows * CELL + 1.5 * margin}`}
    >
      <Grid rules={rules} look={look}>
        <SmallBoards position={position} isAbove={false} />
      </Grid>
      {look === "paper" &&
        last.map((cell) => (
          <rect class="last" transform={at(cell)} x={-18} y={-18} width={36} height={36} rx={5} />
        ))}
      {look === "paper" && <path class="band" d={strokes} />}
      <Marks position={position} own={own} />
      {look !== "paper" &&
        last.map((cell) => <circle class="last" transform={at(cell)} r={16.5} />)}
      <path class="strike-edge" d={strokes} />
      <path class="strike" d={strokes} />
      <SmallBoards position={position} isAbove />
      <LineOfBoards position={position} />
      <Signs position={position} own={own} />
    </svg>
  );
}
