// The frame that the three screens share.

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Sentence } from "../package/formats.js";
import type { Verdict } from "../package/index.js";
import { Candidates, marksOf, said } from "./answer.js";
import { Toggle } from "./controls.js";
import type { ScreenProps } from "./desk.js";
import { Keep } from "./keep.js";
import type { Fields, Link, Use } from "./link.js";
import { Variations } from "./moves.js";
import { keyOf, type Position } from "./position.js";
import { Stage, type StageProps } from "./stage.js";

/** The address is written before the page is painted, so it is never behind what is on screen. */
export function useAddress(
  props: Pick<ScreenProps<Use>, "state" | "isShown" | "setAddress">,
  fields: Fields,
): void {
  useLayoutEffect(
    () => props.setAddress(fields),
    [JSON.stringify(fields), props.state, props.isShown],
  );
}

/** Takes files that are dropped anywhere on the page. */
export function useDrop(isShown: boolean, open: (files: File[]) => void): void {
  useLayoutEffect(() => {
    const drop = ({ dataTransfer }: DragEvent): void => {
      if (isShown && dataTransfer?.files.length) open([...dataTransfer.files]);
    };
    addEventListener("drop", drop);
    return () => removeEventListener("drop", drop);
  });
}

/** On a phone the controls lie below the stage, so whatever one of them brings about would be out of sight. */
export function showStage(): void {
  scrollTo({ top: 0 });
}

/** A button that changes the board leads there. Those that only edit a setting or save a file do not. */
function onClick({ target }: MouseEvent): void {
  const pressed = (target as Element).closest("button:not(.stays), .chart");
  // In a window too low for the stage, its own buttons must not run away.
  const isCramped = (pressed?.closest(".stage")?.clientHeight ?? 0) > 0.95 * innerHeight;
  if (pressed && !isCramped) showStage();
}

interface Props extends Omit<StageProps, "position"> {
  /** The verdict on the end of the main line, if it was read from a record; or what to draw without one. */
  source?: Verdict;
  blank?: Position;
  /** What the screen adds to the position. */
  marks?: Partial<Position>;
  /** More that is said of the position. */
  remarks?: Pick<Sentence, "topic" | "text">[];
  results?: ComponentChildren;
  input: ComponentChildren;
  link: Link;
  /** The whole game, to be saved. */
  record?: Verdict;
}

export function Screen(props: Props): JSX.Element {
  const { study, source, blank, marks, remarks = [], results, input, link, record } = props;
  const { view, change, answer } = study;
  const shown = ((study.isAtEnd || !study.game) && source) || study.verdict;
  // A named mover changes which points are forbidden.
  const own = study.verdict && { forbidden: study.verdict.forbidden };
  const drawn = shown ? { ...shown, ...own, refused: shown.fault?.refused } : blank;
  const position = drawn && { ...drawn, ...marks, ...marksOf(study), isNumbered: view.numbers };
  const legend = position?.labels?.length ? said(answer.result, "legend") : "";
  const picture = answer.result ? study.verdict : shown;
  return (
    <main onClick={onClick}>
      <Stage {...props} position={position} />
      <section class="input" aria-label="Input and rules">
        {input}
        <p class="quiet">Everything happens in your browser. Nothing is sent anywhere.</p>
      </section>
      <section class="results" aria-label="Results">
        <Candidates study={study} />
        <div class="remarks">
          {remarks.map(({ topic, text }) => (
            <p class={topic === "rules" ? "quiet" : ""}>{text}</p>
          ))}
          {position && <p class="quiet">{[...keyOf(position), legend].join(" ")}</p>}
        </div>
        {results}
        <Variations study={study} />
        <div>
          <Toggle
            label="Number the moves"
            isOn={view.numbers}
            set={(numbers) => change({ numbers })}
          />
          <Toggle
            label="The solver replies in variations"
            isOn={view.replies}
            set={(replies) => change({ replies })}
          />
        </div>
        <Keep link={link} picture={picture} findings={answer.result?.findings} record={record} />
      </section>
    </main>
  );
}

export function BringBack({
  noun,
  action,
}: {
  noun: string;
  action?: () => void;
}): JSX.Element | null {
  return action ? <button onClick={action}>Bring back the previous {noun}</button> : null;
}
