import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Hint, Problem } from "../package/index.js";
import { reveal, type Form } from "./controls.js";
import { cleared, SIZE, valueInWords, type Setting } from "./settings.js";
import { counted, problemInWords } from "./words.js";

const MOST_NOTES = 10;

/** For each option of the package: its setting, and what to say without a value and with one. */
const REMEDIES: Partial<Record<string, [Setting, string, string]>> = {
  cells: ["cells", "Name the marks", "Read empty, X and O as %"],
  rules: ["game", "Give the size and rules", "Read it as %"],
  k: ["k", "Say how many in a row", ""],
  rule: ["rule", "Choose the line rule", "Use the rule “%”"],
  first: ["first", "Say who began", "Let % begin"],
  turn: ["turn", "Say who moves", "Let % move"],
  nextBoard: ["next-board", "Say which small board is next", ""],
  columns: ["columns", "Say which column to read", "Read the column %"],
  order: ["order", "Choose the order of the cells", "Read the cells as “%”"],
  base: ["base", "Say where numbers start", "Count from %"],
  skipI: ["skip-i", "", "Leave out the letter i"],
};

export interface Remedies {
  form: Form;
  /** Takes the input to the screen that can read it. */
  elsewhere?: { name: "check" | "replay"; go: () => void };
}

/** A button that follows a hint. There is none for a hint that this screen cannot follow, or already does. */
function Remedy({
  hint: { name, value },
  form,
  elsewhere,
}: Remedies & { hint: Hint }): JSX.Element | null {
  if (name === elsewhere?.name) {
    return (
      <button onClick={elsewhere.go}>
        {name === "replay" ? "Replay it as a game" : "Check it as a board"}
      </button>
    );
  }
  const [setting, ask, offer] = REMEDIES[name] ?? [];
  if (!setting || !form.offered.includes(setting)) return null;
  if (value === null) {
    const onClick = (): void => {
      if (setting === "game") form.change({ rows: form.settings.rows ?? "" });
      reveal(setting === "game" ? "rows" : setting);
    };
    return <button onClick={onClick}>{ask}</button>;
  }
  const text = value === true ? "1" : String(value);
  const changes = {
    ...(setting === "game" && cleared([...SIZE, "misere", "rule", "first"])),
    [setting]: text,
  };
  if (
    Object.entries(changes).every(
      ([name, value]) => (form.settings[name as Setting] || undefined) === value,
    )
  )
    return null;
  const onClick = (): void => {
    form.change(changes);
    // The button is about to go, so the focus moves to the headline.
    document.querySelector<HTMLElement>(".status")?.focus();
  };
  return (
    <button onClick={onClick}>{offer?.replace("%", () => valueInWords(setting, text))}</button>
  );
}

/** A problem or a note, with the controls that may settle it. A problem brings itself into view. */
export function Notice({
  problem,
  isNote,
  ...remedies
}: Remedies & { problem: Problem; isNote?: boolean }): JSX.Element {
  const box = useRef<HTMLDivElement | null>(null);
  useEffect(() => {
    if (!isNote) box.current?.scrollIntoView({ block: "nearest" });
  }, [problem.message, isNote]);
  return (
    <div ref={box} class={isNote ? "note" : "problem"}>
      <p>{problemInWords(problem)}</p>
      <div class="buttons">
        {problem.hints.map((hint) => (
          <Remedy hint={hint} {...remedies} />
        ))}
      </div>
    </div>
  );
}

export function Notes({ notes, ...remedies }: Remedies & { notes: Problem[] }): JSX.Element {
  return (
    <>
      {notes.slice(0, MOST_NOTES).map((note) => (
        <Notice problem={note} {...remedies} isNote />
      ))}
      {notes.length > MOST_NOTES && (
        <p class="quiet">And {counted(notes.length - MOST_NOTES, "more note")}.</p>
      )}
    </>
  );
}
