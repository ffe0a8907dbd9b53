// What the solver makes of the position that is shown. An opinion is striped and says so; a proof is plain.

import type { JSX } from "preact";
import type { Player, Rules } from "../package/index.js";
import type { Candidate } from "../package/solve.js";
import type { Label, Position } from "./position.js";
import type { Studied } from "./searches.js";
import { MOST_SECONDS, type Study } from "./study.js";
import { counted, moveName } from "./words.js";
import { chanceInWords, percent, provenValue, worth } from "./worth.js";

/** More losing moves than this would bury the stones, so they are counted instead. */
const MOST_LOSSES = 40;
const MOST_SPELLED = 10;
const VERBS = { win: "wins", draw: "draws", loss: "loses" };

function allLabels({ solution, labels }: Studied, mover: Player): Label[] {
  return labels.flatMap(({ cell, text }, index): Label[] => {
    if (!solution) return [{ cell, text, kind: "rank", spoken: `best move number ${text}` }];
    const value = solution.options?.[index]?.value;
    if (!value) return [];
    const kind = worth(value, mover);
    const distance = text.slice(1);
    return [{ cell, text, kind, spoken: VERBS[kind] + (distance && ` in ${distance}`) }];
  });
}

/** What the answer adds to the board. */
export function marksOf({ answer: { result }, verdict }: Study): Pick<Position, "best" | "labels"> {
  if (!result || !verdict?.turn) return {};
  const all = allLabels(result, verdict.turn);
  const others = all.filter(({ kind }) => kind !== "loss");
  return {
    best: result.solution?.best,
    labels: all.length - others.length > MOST_LOSSES ? others : all,
  };
}

/** One way that a proven win goes, or begins if the time was too short for all of it. */
export function winningLineOf({ answer: { result } }: Study): Candidate["line"] | undefined {
  const isWon = result && provenValue(result.analysis.chance)?.endsWith("_wins");
  return isWon ? (result.solution?.variation ?? result.analysis.candidates[0]?.line) : undefined;
}

export function said(result: Studied | undefined, topic: string): string | undefined {
  return result?.sentences.find((sentence) => sentence.topic === topic)?.text;
}

/** X's share of the points. It keeps its place while there is none, so that the board keeps still. */
export function Bar({ chance }: { chance?: number }): JSX.Element {
  if (chance === undefined) return <div class="bar" />;
  return (
    <div class={`bar ${provenValue(chance) ? "proven" : "opinion"}`}>
      <div class="share" style={{ width: `${100 * chance}%` }} />
      <span>{chanceInWords(chance)}</span>
    </div>
  );
}

interface CandidateProps {
  candidate: Candidate;
  mover: Player;
  rules: Rules;
  follow: Study["follow"];
}

function CandidateRow({ candidate, mover, rules, follow }: CandidateProps): JSX.Element {
  const { cell, value, chance, line } = candidate;
  const kind = value && worth(value, mover);
  const rest = line.slice(1, MOST_SPELLED).map((it) => moveName(it, rules));
  return (
    <li>
      <button onClick={() => follow(line)}>
        <b>{moveName(cell, rules)}</b>{" "}
        <span class={kind ?? "guess"}>
          {kind ? `${VERBS[kind]}, proven` : `about ${percent(chance, mover)}%, opinion`}
        </span>{" "}
        <small>{rest.join(" ")}</small>
      </button>
    </li>
  );
}

export function Candidates({ study }: { study: Study }): JSX.Element | null {
  const { answer, verdict, view, change, follow } = study;
  const { result } = answer;
  if (!result || !verdict?.turn) return null;
  const { turn, rules } = verdict;
  const losses = allLabels(result, turn).length - (marksOf(study).labels?.length ?? 0);
  const isOpen = !result.solution?.options?.every(({ value }) => value);
  return (
    <div>
      <h2>Best moves for {turn.toUpperCase()}</h2>
      <ol class="candidates" aria-label="Best moves">
        {result.analysis.candidates.map((candidate) => (
          <CandidateRow candidate={candidate} mover={turn} rules={rules} follow={follow} />
        ))}
      </ol>
      <p class="quiet">
        {answer.busy ? "Searching" : "Searched"} about {counted(result.analysis.depth, "move")}{" "}
        ahead.
        {losses > 0 && ` Of the ${result.solution?.options?.length} moves, ${losses} lose.`}
      </p>
      {isOpen && !answer.busy && view.solve < MOST_SECONDS && (
        <button onClick={() => change({ solve: MOST_SECONDS })}>Search longer</button>
      )}
    </div>
  );
}
