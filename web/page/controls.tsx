// Controls that each edit a field of the link.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Rules } from "../package/index.js";
import { MOST_CHARACTERS, MOST_SIDE } from "./limits.js";
import type { Field, Fields } from "./link.js";
import { GAMES } from "./settings.js";

export interface Form {
  fields: Fields;
  change: (changes: Fields) => void;
}

interface ControlProps {
  form: Form;
  field: Field;
  label: string;
}

type Choices = Record<string, string>;

function Options({ choices, value }: { choices: Choices; value: string }): JSX.Element {
  // A link may hold a value that is not offered, and the control must not hide it.
  const all = Object.entries(
    Object.hasOwn(choices, value) ? choices : { ...choices, [value]: value },
  );
  all.sort(([one], [other]) => Number(other === "") - Number(one === ""));
  return (
    <>
      {all.map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </>
  );
}

export function Choice({
  form,
  field,
  label,
  choices,
}: ControlProps & { choices: Choices }): JSX.Element {
  const value = form.fields[field] ?? "";
  return (
    <div class="control">
      <label for={field}>{label}</label>
      <select
        id={field}
        value={value}
        onChange={(event) => form.change({ [field]: event.currentTarget.value })}
      >
        <Options choices={choices} value={value} />
      </select>
    </div>
  );
}

export function Words({
  form,
  field,
  label,
  example,
}: ControlProps & { example: string }): JSX.Element {
  return (
    <div class="control">
      <label for={field}>{label}</label>
      <input
        id={field}
        value={form.fields[field] ?? ""}
        placeholder={example}
        maxLength={200}
        autocapitalize="off"
        spellcheck={false}
        onInput={(event) => form.change({ [field]: event.currentTarget.value })}
      />
    </div>
  );
}

function Count({ form, field, label }: ControlProps): JSX.Element {
  return (
    <div class="control">
      <label for={field}>{label}</label>
      <input
        id={field}
        type="number"
        min={1}
        max={MOST_SIDE}
        value={form.fields[field] ?? ""}
        onInput={(event) => form.change({ [field]: event.currentTarget.value })}
      />
    </div>
  );
}

/** A box to paste into. It turns a huge paste away before the browser spends long laying it out. */
export function Paste({
  form,
  field,
  label,
  example,
}: ControlProps & { example: string }): JSX.Element {
  const [refused, setRefused] = useState(false);
  function guard(event: Event, text: string | null | undefined): void {
    const box = event.currentTarget as HTMLTextAreaElement;
    const kept = box.value.length - (box.selectionEnd - box.selectionStart);
    const isTooLong = Boolean(text) && kept + (text?.length ?? 0) > MOST_CHARACTERS;
    setRefused(isTooLong);
    if (isTooLong) event.preventDefault();
  }
  return (
    <div class="control">
      <label for={field}>{label}</label>
      <textarea
        id={field}
        rows={6}
        wrap={field === "board" ? "off" : "soft"}
        value={form.fields[field] ?? ""}
        placeholder={example}
        autocapitalize="off"
        spellcheck={false}
        onPaste={(event) => guard(event, event.clipboardData?.getData("text"))}
        onBeforeInput={(event) => guard(event, event.data)}
        onInput={(event) => form.change({ [field]: event.currentTarget.value })}
      />
      {refused && (
        <p class="problem" role="alert">
          That is too long: this box takes up to {MOST_CHARACTERS.toLocaleString("en")} characters.
        </p>
      )}
    </div>
  );
}

export const NO_SIZE: Fields = {
  game: undefined,
  rows: undefined,
  cols: undefined,
  k: undefined,
  gravity: undefined,
};

interface GameProps {
  form: Form;
  /** What it is called to name no game; without it, that means tic-tac-toe. */
  automatic?: string;
  /** The rules in force, from which a size of one's own starts. */
  rules?: Rules;
}

export function GameChoice({ form, automatic, rules }: GameProps): JSX.Element {
  const { game, rows, cols, k, gravity } = form.fields;
  const hasSize = (rows ?? cols ?? k ?? gravity) !== undefined;
  const value = game || (hasSize ? "own" : automatic ? "" : "tictactoe");
  const own: Fields = rules
    ? {
        rows: `${rules.rows}`,
        cols: `${rules.cols}`,
        k: `${rules.k}`,
        gravity: rules.gravity ? "1" : "",
      }
    : { rows: "", cols: "", k: "" };
  const pick = (name: string): void =>
    form.change({ ...NO_SIZE, ...(name === "own" ? own : { game: name }) });
  return (
    <>
      <div class="control">
        <label for="game">Game</label>
        <select id="game" value={value} onChange={(event) => pick(event.currentTarget.value)}>
          <Options
            choices={{ ...(automatic && { "": automatic }), ...GAMES, own: "A size of your own" }}
            value={value}
          />
        </select>
      </div>
      {hasSize && (
        <>
          <div class="side-by-side">
            <Count form={form} field="rows" label="Rows" />
            <Count form={form} field="cols" label="Columns" />
            <Count form={form} field="k" label="In a row" />
          </div>
          <label class="tick">
            <input
              type="checkbox"
              checked={gravity === "1"}
              onChange={(event) =>
                form.change({ gravity: event.currentTarget.checked ? "1" : "0" })
              }
            />
            Marks fall to the bottom
          </label>
        </>
      )}
    </>
  );
}

const LINE_RULES = {
  "": "As the game has it",
  freestyle: "Freestyle: longer lines win too",
  exact: "Exact: longer lines do not win",
  caro: "Caro: not if blocked at both ends",
  renju: "Renju: X has forbidden moves",
};

export function MoreSettings({
  form,
  either,
  children,
}: {
  form: Form;
  either?: boolean;
  children?: ComponentChildren;
}): JSX.Element {
  const { fields } = form;
  // A link's settings are shown at first; after that, the box is the user's to open and shut.
  const [open, setOpen] = useState(
    [
      fields.rule,
      fields.first,
      fields.turn,
      fields.cells,
      fields.order,
      fields.columns,
      fields.base,
      fields["skip-i"],
    ].some(Boolean),
  );
  return (
    <details id="more" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>More settings</summary>
      <Choice form={form} field="rule" label="Line rule" choices={LINE_RULES} />
      <Choice
        form={form}
        field="first"
        label="Who began"
        choices={{ "": "As the game has it", x: "X", o: "O", ...(either && { either: "Either" }) }}
      />
      {children}
    </details>
  );
}
