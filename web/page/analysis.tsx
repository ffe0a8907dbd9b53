// Who will win the position that is shown, on request.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Player, Verdict } from "../package/index.js";
import type { Label, Position } from "./drawing.js";
import type { Job, Result } from "./tasks.js";
import { useTask } from "./use-task.js";
import { optionInWords, problemInWords, worth } from "./words.js";

const SECONDS = { first: 3, longer: 60 };

/** More losing moves than this would bury the stones, so they are counted instead. */
const MOST_LOSSES = 40;

function labelsOf({ options, labels }: Result<"solve">, mover: Player): Label[] {
  return labels.flatMap(({ cell, text }, index) => {
    const value = options?.[index]?.value;
    if (!value) return [];
    const kind = worth(value, mover);
    return [{ cell, text, worth: kind, spoken: optionInWords(kind, text) }];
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
  const said = (...topics: string[]): string[] =>
    (result?.sentences ?? []).filter(({ topic }) => topics.includes(topic)).map(({ text }) => text);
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
        {said("forecast", "variation").map((text) => (
          <p>{text}</p>
        ))}
        {labels !== all && (
          <p>
            Of the {result?.options?.length} moves, {all.length - others.length} lose.
          </p>
        )}
        {labels.length > 0 && (
          <p class="quiet">
            {said("legend")}
            {isPartial && labels === all && " The other moves are unproven."}
          </p>
        )}
      </div>
    ),
  };
}
