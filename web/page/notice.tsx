import type { JSX } from "preact";
import type { Hint, Problem } from "../package/index.js";
import type { Form } from "./controls.js";
import { formatLink, type Field, type Fields } from "./link.js";
import { problemInWords } from "./words.js";

/** For each option of the package: its field, and what to say without a value and with one. */
const REMEDIES: Partial<Record<string, [Field, string, string]>> = {
  cells: ["cells", "Name the marks", "Read empty, X and O as %"],
  rules: ["game", "Give the size and rules", "Read it as %"],
  rule: ["rule", "Choose the line rule", "Use the % rule"],
  first: ["first", "Say who began", "Let % begin"],
  turn: ["turn", "Say who moves", "Let % move"],
  columns: ["columns", "Say which column to read", "Read the column %"],
  order: ["order", "Choose the order of the cells", "Read the cells in the order %"],
  base: ["base", "Say where numbers start", "Count from %"],
  skipI: ["skip-i", "", "Leave out the letter i"],
};

function reveal(field: Field): void {
  const control = document.getElementById(field);
  const details = control?.closest("details");
  if (details) details.open = true;
  control?.focus();
}

function Remedy({ hint: { name, value }, form }: { hint: Hint; form: Form }): JSX.Element | null {
  if (name === "replay" || name === "check") {
    const { board, moves, game, rows, cols, k, gravity } = form.fields;
    const text: Fields = name === "replay" ? { moves: board } : { board: moves };
    const href = formatLink({ use: name, fields: { game, rows, cols, k, gravity, ...text } });
    return (board ?? moves) ? (
      <a class="button" href={href}>
        {name === "replay" ? "Replay it as a game" : "Check it as a board"}
      </a>
    ) : null;
  }
  const remedy = REMEDIES[name];
  if (!remedy) return null;
  const [field, ask, offer] = remedy;
  if (value === null) {
    const onClick = (): void => {
      if (field !== "game") return reveal(field);
      const { rows = "", cols = "", k = "" } = form.fields;
      form.change({ rows, cols, k });
      // The control is there once the change has been drawn.
      requestAnimationFrame(() => reveal("rows"));
    };
    return <button onClick={onClick}>{ask}</button>;
  }
  const text = value === true ? "1" : String(value);
  const onClick = (): void => {
    form.change({ [field]: text });
    // The button is about to go, so the focus moves to the setting that it changed.
    reveal(field);
  };
  return (
    <button onClick={onClick}>
      {offer.replace("%", () => (field === "first" ? text.toUpperCase() : text))}
    </button>
  );
}

/** A problem or a note, with the controls that may settle it. */
export function Notice({
  problem,
  form,
  note,
}: {
  problem: Problem;
  form: Form;
  note?: boolean;
}): JSX.Element {
  return (
    <div class={note ? "note" : "problem"}>
      <p>{problemInWords(problem)}</p>
      {problem.hints.length > 0 && (
        <div class="buttons">
          {problem.hints.map((hint) => (
            <Remedy hint={hint} form={form} />
          ))}
        </div>
      )}
    </div>
  );
}
