import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Cell, Rules } from "../package/index.js";
import type { ReviewedMove } from "../package/solve.js";
import { moveName } from "./words.js";

/** A record may hold any number of passes, so only the moves around the one shown are listed. */
const MOST_LISTED = 500;

interface StepProps {
  /** How many moves are shown. */
  at: number;
  go: (at: number) => void;
}

export function Stepper({ at, go, count }: StepProps & { count: number }): JSX.Element {
  useLayoutEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const isTyping = (event.target as Element).closest(
        "textarea, select, input:not([type=file], [type=checkbox])",
      );
      const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: count }[event.key];
      if (
        to === undefined ||
        isTyping ||
        event.defaultPrevented ||
        event.altKey ||
        event.ctrlKey ||
        event.metaKey
      )
        return;
      event.preventDefault();
      if (to >= 0 && to <= count) go(to);
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  });
  const step = (label: string, path: string, to: number): JSX.Element => {
    const isOff = to === at || to < 0 || to > count;
    return (
      <button aria-label={label} aria-disabled={isOff} onClick={() => isOff || go(to)}>
        <svg viewBox="0 0 16 16" aria-hidden="true">
          <path d={path} />
        </svg>
      </button>
    );
  };
  return (
    <div class="stepper">
      {step("Go to the start", "M4 3v10M12 3 7 8l5 5", 0)}
      {step("Previous move", "M10 3 5 8l5 5", at - 1)}
      <input
        type="range"
        aria-label="Moves shown"
        min={0}
        max={count}
        value={at}
        onInput={(event) => go(Number(event.currentTarget.value))}
      />
      {step("Next move", "m6 3 5 5-5 5", at + 1)}
      {step("Go to the end", "M12 3v10M4 3l5 5-5 5", count)}
    </div>
  );
}

/** The list alone scrolls; scrollIntoView would move the page from under a thumb. */
export function centreCurrent(list: HTMLElement | null): void {
  const current = list?.querySelector<HTMLElement>("[aria-current=true]");
  if (list && current) list.scrollTo({ top: current.offsetTop - list.clientHeight / 2 });
}

interface ListProps extends StepProps {
  history: (Cell | null)[];
  rules: Rules;
  review?: ReviewedMove[];
}

export function MoveList({ at, go, history, rules, review }: ListProps): JSX.Element {
  const list = useRef<HTMLOListElement | null>(null);
  useEffect(() => centreCurrent(list.current), [at, history]);
  const first = Math.max(0, Math.min(at - MOST_LISTED / 2, history.length - MOST_LISTED));
  return (
    <ol class="moves" ref={list} aria-label="Moves">
      {history.slice(first, first + MOST_LISTED).map((cell, offset) => {
        const number = first + offset + 1;
        const { blunder, missed, decisive } = review?.[number - 1] ?? {};
        const flaw = [
          blunder && "blunder",
          !blunder && missed && `missed ${missed}`,
          decisive && "decisive",
        ]
          .filter(Boolean)
          .join(", ");
        const name = moveName(cell, rules);
        return (
          <li key={number}>
            <button
              class={flaw ? "flawed" : ""}
              aria-current={number === at}
              aria-label={`${number} ${name}${flaw ? `, ${flaw}` : ""}`}
              tabIndex={flaw || number === Math.max(at, 1) ? 0 : -1}
              onClick={() => go(number)}
            >
              <small>{number}</small> {name}
              {flaw && <b>{blunder ? "??" : decisive ? "†" : "?"}</b>}
            </button>
          </li>
        );
      })}
    </ol>
  );
}
