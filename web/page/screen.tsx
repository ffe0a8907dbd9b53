// The frame that the three uses share.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Form } from "./controls.js";
import type { Fields } from "./link.js";

export interface UseProps {
  /** What the address held when the use was opened. */
  initial: Fields;
  /** Tells of the fields that would open the present position. */
  onShare: (fields: Fields) => void;
}

export function useForm(initial: Fields): Form {
  const [fields, setFields] = useState(initial);
  return { fields, change: (changes) => setFields((old) => ({ ...old, ...changes })) };
}

export function useShare(onShare: UseProps["onShare"], fields: Fields): void {
  useEffect(() => onShare(fields), [JSON.stringify(fields)]);
}

interface Props {
  /** How things stand. The first goes above the board and the rest below, so that the board keeps still. */
  sentences: string[];
  /** What stands in the way. */
  trouble: ComponentChildren;
  board: ComponentChildren;
  results: ComponentChildren;
  input: ComponentChildren;
  keep: ComponentChildren;
}

export function Screen({
  sentences: [headline, ...rest],
  trouble,
  board,
  results,
  input,
  keep,
}: Props): JSX.Element {
  return (
    <main>
      <section class="stage" aria-label="Position">
        <div class="status" role="status">
          {headline && <p class="headline">{headline}</p>}
          {trouble}
        </div>
        {board}
        <div class="remarks" role="status">
          {rest.map((sentence) => (
            <p class={sentence.startsWith("Rules:") ? "quiet" : ""}>{sentence}</p>
          ))}
        </div>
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
