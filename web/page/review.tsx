// The moves of a game, with what the solver makes of them.

import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Cell } from "../package/index.js";
import { SearchButton } from "./answer.js";
import { MoveList } from "./moves.js";
import type { Job, Judged } from "./tasks.js";
import { counted, problemInWords } from "./words.js";
import { useSearch, useTask, type Search } from "./workers.js";

const TIMES = [0.1, 1, 10];

export function useReview(judged: Judged | undefined, seconds: number): Search<"review"> {
  const subject = useMemo(() => (judged ? { verdict: judged.verdict } : null), [judged]);
  return useSearch("review", subject, TIMES, seconds, ({ moves }) =>
    moves.some((move) => move.blunder === null),
  );
}

interface Props {
  judged: Judged;
  review: Search<"review">;
  at: number;
  go: (at: number) => void;
  ask: (seconds: number) => void;
  /** Shows other moves that go on after so many of the game's. */
  follow: (at: number, moves: Cell[]) => void;
}

export function Review({
  judged: { verdict, game },
  review,
  at,
  go,
  ask,
  follow,
}: Props): JSX.Element {
  const [history, { moves = [], sentences = [] }] = [verdict.history ?? [], review.result ?? {}];
  const [decisive, blunders] = [
    moves.find((move) => move.decisive),
    moves.filter((move) => move.blunder).length,
  ];
  const [job, setJob] = useState<Job<"variation"> | null>(null);
  const winning = useTask("variation", job);
  useEffect(() => {
    if (job && winning.result) follow(job.game.moves.length, winning.result);
    // Only a new result is a reason to move the board.
  }, [winning.result]);
  const problem = review.problem ?? winning.problem;
  return (
    <div>
      <h2>Moves</h2>
      <MoveList at={at} go={go} history={history} rules={verdict.rules} review={moves} />
      <div class="report" role="status">
        {problem && <p class="problem">{problemInWords(problem)}</p>}
        {sentences.map(({ topic, text }) => topic === "review" && <p>{text}</p>)}
        {blunders > 0 && <p class="quiet">{counted(blunders, "blunder")}, marked “??”.</p>}
        {review.busy && <p class="quiet">Looking for mistakes…</p>}
      </div>
      {review.busy && (
        <progress aria-label="Moves judged" max={history.length} value={review.steps} />
      )}
      <div class="buttons">
        {decisive && <button onClick={() => go(decisive.move)}>Go to the decisive move</button>}
        {decisive && game && decisive.move < history.length && (
          <button
            aria-disabled={winning.busy}
            onClick={() =>
              setJob({ game: { ...game, moves: game.moves.slice(0, decisive.move) }, time: 10 })
            }
          >
            Show the winning line
          </button>
        )}
        <SearchButton search={review} ask={ask} />
      </div>
    </div>
  );
}
