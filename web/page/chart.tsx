// X's chances over a game. A proven position has a solid dot, and opinions are joined by a broken line.

import type { JSX } from "preact";
import { chanceInWords, provenValue } from "./worth.js";

const WIDTH = 288;
const HEIGHT = 72;

interface Props {
  chances: number[];
  /** The position that is shown, if it is one of the game's. */
  at?: number;
  go: (at: number) => void;
}

export function Chart({ chances, at, go }: Props): JSX.Element {
  const last = Math.max(chances.length - 1, 1);
  const x = (move: number): number => (WIDTH * move) / last;
  const point = (move: number): string => `${x(move)} ${HEIGHT * (1 - (chances[move] ?? 0))}`;
  const isProven = chances.map((chance) => provenValue(chance) !== null);
  const moves = chances.map((_, move) => move);
  const steps = (proven: boolean): string =>
    moves
      .filter((move) => move > 0 && (isProven[move] && isProven[move - 1]) === proven)
      .map((move) => `M${point(move - 1)}L${point(move)}`)
      .join("");
  function onClick({ currentTarget, clientX }: MouseEvent): void {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    go(Math.round(((clientX - left) / width) * last));
  }
  const here = chances[at ?? -1];
  return (
    <>
      <svg
        class="chart"
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        role="img"
        aria-label="X's chances over the game"
        onClick={onClick}
      >
        <rect width={WIDTH} height={HEIGHT} />
        <path class="area" d={`M0 ${HEIGHT / 2}L${moves.map(point).join("L")}V${HEIGHT / 2}Z`} />
        <path class="even" d={`M0 ${HEIGHT / 2}H${WIDTH}`} />
        <path class="opinion" d={steps(false)} />
        <path class="proven" d={steps(true)} />
        <path
          class="dots"
          d={moves.map((move) => (isProven[move] ? `M${point(move)}h0` : "")).join("")}
        />
        {at !== undefined && <path class="cursor" d={`M${x(at)} 0V${HEIGHT}`} />}
      </svg>
      <p class="quiet">
        Higher is better for X. Dots are proven, and a broken line is an opinion.
        {here !== undefined && ` ${chanceInWords(here)}.`}
      </p>
    </>
  );
}
