// Who will win the position that is shown, on request.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Player, Verdict } from "../package/index.js";
import type { Label, Position } from "./drawing.js";
import type { Result } from "./tasks.js";
import { optionInWords, problemInWords, worth } from "./words.js";
import { useSearch, type Search } from "./workers.js";

const TIMES = [0.3, 3, 60];
export const USUAL_SECONDS = 3;
/** More losing moves than this would bury the stones, so they are counted instead. */
const MOST_LOSSES = 40;

export interface Answer extends Search<"solve"> {
  /** What to add to the board. */
  marks: Pick<Position, "best" | "labels">;
  /** The losing moves that are not labelled. */
  hiddenLosses: number;
}

function isOpen({ value, options }: Result<"solve">): boolean {
  return !value || Boolean(options?.some((option) => !option.value));
}

function labelsOf({ options, labels }: Result<"solve">, mover: Player): Label[] {
  return labels.flatMap(({ cell, text }, index) => {
    const value = options?.[index]?.value;
    if (!value) return [];
    const kind = worth(value, mover);
    return [{ cell, text, worth: kind, spoken: optionInWords(kind, text) }];
  });
}

export function useAnswer(
  verdict: Verdict | undefined,
  turn: Player | null,
  seconds: number,
): Answer {
  const canAsk = verdict?.status === "ongoing" && turn !== null && verdict.next_board !== null;
  const subject = useMemo(() => (canAsk ? { verdict, turn } : null), [canAsk, verdict, turn]);
  const search = useSearch("solve", subject, TIMES, seconds, isOpen);
  const result = seconds > 0 ? search.result : undefined;
  const all = result && turn ? labelsOf(result, turn) : [];
  const others = all.filter((label) => label.worth !== "loss");
  const labels = all.length - others.length > MOST_LOSSES ? others : all;
  return {
    ...search,
    result,
    marks: { best: result?.best, labels },
    hiddenLosses: all.length - labels.length,
  };
}

interface Props {
  answer: Answer;
  ask: (seconds: number) => void;
}

/** Cancels a search that runs, or lets one go on for longer. */
export function SearchButton({
  search,
  ask,
}: {
  search: Search<"solve" | "review">;
  ask: Props["ask"];
}): JSX.Element | null {
  const { busy, longer, cancel, resume } = search;
  if (!busy && !longer) return null;
  const goOn = (): void => {
    ask(longer ?? 0);
    resume();
  };
  return (
    <button onClick={busy ? cancel : goOn}>{busy ? "Cancel the search" : "Search longer"}</button>
  );
}

export function Report({ answer, ask }: Props): JSX.Element {
  const { busy, result, problem, marks, hiddenLosses } = answer;
  const said = (...topics: string[]): string[] =>
    (result?.sentences ?? []).filter(({ topic }) => topics.includes(topic)).map(({ text }) => text);
  return (
    <div class="report">
      <div class="report" role="status">
        {problem && <p class="problem">{problemInWords(problem)}</p>}
        {said("forecast", "variation").map((text) => (
          <p>{text}</p>
        ))}
        {hiddenLosses > 0 && (
          <p>
            Of the {result?.options?.length} moves, {hiddenLosses} lose.
          </p>
        )}
        {Boolean(marks.labels?.length) && <p class="quiet">{said("legend")}</p>}
        {busy && <p class="quiet">Searching…</p>}
      </div>
      {(busy || result) && <SearchButton search={answer} ask={ask} />}
    </div>
  );
}
