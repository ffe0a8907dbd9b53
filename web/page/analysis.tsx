// Who will win the position that is shown, on request.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Player, Verdict } from "../package/index.js";
import type { Solution } from "../package/solve.js";
import type { Label, Position } from "./drawing.js";
import type { Job } from "./tasks.js";
import { useTask } from "./use-task.js";
import { optionInWords, problemInWords, solutionInWords, worth } from "./words.js";

const SECONDS = { first: 3, longer: 60 };

/** More losing moves than this would bury the stones, so they are counted instead. */
const MOST_LOSSES = 40;

function labelsOf({ options }: Solution, mover: Player): Label[] {
  return (options ?? []).flatMap((option) => {
    if (!option.value) return [];
    const kind = worth(option.value, mover);
    const text = `${kind.charAt(0).toUpperCase()}${option.plies ?? ""}`;
    return [{ cell: option.cell, text, worth: kind, spoken: optionInWords(kind, option) }];
  });
}

export interface Analysis {
  /** What to add to the board. */
  marks: Pick<Position, "best" | "labels">;
  /** Asks, or cancels while the search runs. */
  button: JSX.Element;
  report: JSX.Element;
}

export function useAnalysis(
  label: string,
  verdict: Verdict | undefined,
  mover: Player | null,
): Analysis {
  const [asked, setAsked] = useState<Job<"solve"> | null>(null);
  const job = asked && asked.verdict === verdict && asked.turn === mover ? asked : null;
  const { busy, result, problem, cancel } = useTask("solve", job);
  const canAsk = verdict?.status === "ongoing" && mover !== null;
  const isPartial = result && (!result.value || result.options?.some((option) => !option.value));
  const ask = (): void => {
    if (canAsk)
      setAsked({ verdict, turn: mover, time: isPartial ? SECONDS.longer : SECONDS.first });
  };
  const all = job && result ? labelsOf(result, job.turn) : [];
  const others = all.filter((label) => label.worth !== "loss");
  const labels = all.length - others.length > MOST_LOSSES ? others : all;
  return {
    marks: { best: result?.best, labels },
    button: (
      <button aria-disabled={!canAsk} onClick={busy ? cancel : ask}>
        {busy ? "Cancel the search" : isPartial ? "Search longer" : label}
      </button>
    ),
    report: (
      <div class="report" role="status">
        {busy && <p class="quiet">Searching for up to {job?.time} seconds…</p>}
        {problem && <p class="problem">{problemInWords(problem)}</p>}
        {job && result && <p>{solutionInWords(result, job.turn, job.verdict.rules)}</p>}
        {labels !== all && (
          <p>
            Of the {result?.options?.length} moves, {all.length - others.length} lose.
          </p>
        )}
        {labels.length > 0 && (
          <p class="quiet">
            On the board, W wins, D draws and L loses for {mover?.toUpperCase()}. A number counts
            both sides' moves to the end.
            {isPartial && labels === all && " The other moves are unproven."}
          </p>
        )}
      </div>
    ),
  };
}
