// The moves of a game, with what the solver makes of them.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { cellName, type Verdict } from "../package/index.js";
import { Chart } from "./chart.js";
import { MoveList } from "./moves.js";
import { Busy } from "./stage.js";
import { USUAL_SECONDS } from "./state.js";
import type { Study } from "./study.js";
import { movedTo } from "./tree.js";
import { useTask, type Task } from "./workers.js";

const MOST_SECONDS = 10;

export function useReview(verdict: Verdict | undefined, seconds: number): Task<"review"> {
  const time = Math.min(seconds, MOST_SECONDS);
  return useTask(
    "review",
    useMemo(() => (verdict && time ? { verdict, time } : null), [verdict, time]),
  );
}

function refusedName({ fault, rules }: Verdict): string | undefined {
  if (!fault?.refused) return undefined;
  const { cell, column } = fault.refused;
  if (column !== undefined) return `column ${column + 1}`;
  if (!cell) return "pass";
  return fault.kind === "off_board" ? "off the board" : cellName(cell, rules);
}

interface Props {
  verdict: Verdict;
  study: Study;
  review: Task<"review">;
  seconds: number;
  ask: (seconds: number) => void;
}

export function Review({ verdict, study, review, seconds, ask }: Props): JSX.Element {
  const { moves = [], sentences = [], chances } = review.result ?? {};
  const decisive = moves.find((move) => move.decisive);
  const canGoOn = !review.busy && seconds < MOST_SECONDS && moves.some((it) => it.blunder === null);
  const showDecisive = (at: number): void =>
    study.change({ tree: movedTo(study.main, study.view.tree, at, 0), solve: USUAL_SECONDS });
  return (
    <div>
      <h2>Moves</h2>
      {chances && chances.length > 1 && (
        <Chart
          chances={chances}
          at={study.isOnMain ? study.at : undefined}
          go={(at) => study.go(at, 0)}
        />
      )}
      <MoveList study={study} review={moves} refused={refusedName(verdict)} />
      <div role="status">
        {moves.length > 0 &&
          sentences.map(({ topic, text }) => topic === "review" && <p>{text}</p>)}
        <Busy task={review}>Looking for mistakes…</Busy>
      </div>
      <div class="buttons">
        {decisive && (
          <button onClick={() => showDecisive(decisive.move)}>Go to the decisive move</button>
        )}
        {canGoOn && (
          <button class="stays" onClick={() => ask(MOST_SECONDS)}>
            Review for longer
          </button>
        )}
      </div>
    </div>
  );
}
