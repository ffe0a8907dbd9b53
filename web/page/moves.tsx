import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { ReviewedMove } from "../package/solve.js";
import type { Study } from "./study.js";
import { BARE } from "./tree.js";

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

function flawOf({ blunder, missed, decisive }: Partial<ReviewedMove> = {}): {
  sign: string;
  words: string;
} {
  const words = [
    blunder && "blunder",
    !blunder && missed && `missed ${missed}`,
    decisive && "decisive",
  ];
  const sign = blunder ? "??" : decisive ? "†" : missed ? "?" : "";
  return { sign, words: words.filter(Boolean).join(", ") };
}

const SIGNS = {
  "??": "?? is a blunder.",
  "†": "† is the move by which the game was lost at the latest.",
  "?": "? missed a win or a block.",
};

interface ListProps {
  study: Study;
  review?: ReviewedMove[];
  /** The name of a last move that the rules turned down. */
  refused?: string;
}

/** The main line. */
export function MoveList({ study, review = [], refused }: ListProps): JSX.Element | null {
  const { main, go } = study;
  const at = study.isOnMain ? study.at : 0;
  const list = useRef<HTMLOListElement | null>(null);
  useEffect(() => centreCurrent(list.current), [at, main]);
  if (main.length === 0 && !refused) return null;
  const first = Math.max(0, Math.min(at - MOST_LISTED / 2, main.length - MOST_LISTED));
  const signs = new Set(review.map((move) => flawOf(move).sign));
  return (
    <>
      <ol class="moves" ref={list} aria-label="Moves">
        {main.slice(first, first + MOST_LISTED).map((name, offset) => {
          const number = first + offset + 1;
          const { sign, words } = flawOf(review[number - 1]);
          return (
            <li key={number}>
              <button
                class={sign ? "flawed" : ""}
                aria-current={number === at}
                aria-label={`${number} ${name}${words && `, ${words}`}`}
                tabIndex={sign || number === Math.max(at, 1) ? 0 : -1}
                onClick={() => go(number, 0)}
              >
                <small>{number}</small> {name}
                <b>{sign}</b>
              </button>
            </li>
          );
        })}
        {refused && (
          <li class="wide">
            <button class="flawed" onClick={() => go(main.length, 0)}>
              <small>{main.length + 1}</small> <s>{refused}</s> refused
            </button>
          </li>
        )}
      </ol>
      <p class="quiet">
        {Object.entries(SIGNS)
          .flatMap(([sign, words]) => (signs.has(sign) ? [words] : []))
          .join(" ")}
      </p>
    </>
  );
}

export function Variations({
  study: { view, main, go, change },
}: {
  study: Study;
}): JSX.Element | null {
  const { variations, chosen } = view.tree;
  if (variations.length === 0) return null;
  return (
    <div>
      <h2>Variations</h2>
      <ol class="entries" aria-label="Variations">
        {variations.map(({ from, moves }, index) => {
          const number = Math.min(from, main.length) + 1;
          return (
            <li>
              <button aria-current={chosen === index + 1} onClick={() => go(number, index + 1)}>
                <span>
                  From move {number}: {moves.join(" ")}
                </span>
              </button>
            </li>
          );
        })}
      </ol>
      <button onClick={() => change({ tree: BARE })}>Clear the variations</button>
    </div>
  );
}
