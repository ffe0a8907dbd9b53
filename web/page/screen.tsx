// The frame that the three screens share.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Sentence } from "../package/formats.js";
import type { Fields, Use } from "./link.js";
import type { States } from "./state.js";

export interface ScreenProps<U extends Use> {
  state: States[U];
  isShown: boolean;
  change: (changes: Partial<States[U]>) => void;
  /** Shows a new state on a screen, and keeps the one that it replaces. */
  open: <Target extends Use>(use: Target, state: States[Target]) => void;
  /** Returns to the state that was last replaced, if there is one. */
  bringBack?: () => void;
  setAddress: (fields: Fields) => void;
}

/** The address is written before the page is painted, so it is never behind what is on screen. */
export function useAddress(
  { isShown, setAddress }: Pick<ScreenProps<Use>, "isShown" | "setAddress">,
  fields: Fields,
): void {
  const text = JSON.stringify(fields);
  useLayoutEffect(() => setAddress(JSON.parse(text) as Fields), [text, isShown]);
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

interface Props {
  /** It stands above the board, in a place of fixed height, so that the board keeps still. */
  headline?: string;
  remarks?: Pick<Sentence, "topic" | "text">[];
  /** What stands in the way. */
  trouble: ComponentChildren;
  board: ComponentChildren;
  /** What can be done next, and the settings in force. */
  next?: ComponentChildren;
  results: ComponentChildren;
  input: ComponentChildren;
  keep: ComponentChildren;
}

export function Screen({
  headline,
  remarks = [],
  trouble,
  board,
  next,
  results,
  input,
  keep,
}: Props): JSX.Element {
  return (
    <main>
      <section class="stage" aria-label="Position">
        <div class="status" role="status" tabIndex={-1}>
          {headline && <p class="headline">{headline}</p>}
          {trouble}
        </div>
        {board}
        <div class="remarks" role="status">
          {remarks.map(({ topic, text }) => (
            <p class={topic === "rules" ? "quiet" : ""}>{text}</p>
          ))}
        </div>
        {next}
      </section>
      <section class="results" aria-label="Results">
        {results}
      </section>
      <section class="input" aria-label="Input and rules">
        {input}
      </section>
      <section class="keep" aria-label="Keep">
        {keep}
      </section>
    </main>
  );
}

/** Says what is going on, and offers to stop it. It waits a moment, so that quick work does not flicker. */
export function Busy({
  task,
  children,
}: {
  task: { busy: boolean; cancel: () => void };
  children: ComponentChildren;
}): JSX.Element | null {
  const [isDue, setDue] = useState(false);
  useEffect(() => {
    setDue(false);
    const timer = setTimeout(() => setDue(task.busy), 400);
    return () => clearTimeout(timer);
  }, [task.busy]);
  return task.busy && isDue ? (
    <div class="busy">
      <span>{children}</span>
      <button onClick={task.cancel}>Cancel</button>
    </div>
  ) : null;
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
