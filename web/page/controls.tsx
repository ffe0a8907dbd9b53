// The controls that edit settings, and the list of those in force.

import type { JSX } from "preact";
import type { Rules } from "../package/index.js";
import { overruled, rulesOf } from "./rules.js";
import {
  asGame,
  cleared,
  GAMES,
  RULES,
  SETTINGS,
  SIZE,
  valueInWords,
  type Setting,
  type Settings,
} from "./settings.js";

export interface Form {
  settings: Settings;
  /** Those that this screen has a control for. */
  offered: Setting[];
  change: (changes: Settings) => void;
}

interface SelectProps {
  id: string;
  label: string;
  value: string;
  choices: Record<string, string>;
  pick: (value: string) => void;
}

export function Select({ id, label, value, choices, pick }: SelectProps): JSX.Element {
  // A link may hold a value that is not offered, and the control must not hide it.
  const all = Object.entries(
    Object.hasOwn(choices, value) ? choices : { ...choices, [value]: value },
  );
  all.sort(([one], [other]) => Number(other === "") - Number(one === ""));
  return (
    <div class="control">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => pick(event.currentTarget.value)}>
        {all.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

function Control({ form, setting }: { form: Form; setting: Setting }): JSX.Element {
  const [{ label, choices, example }, value] = [SETTINGS[setting], form.settings[setting] ?? ""];
  const pick = (value: string): void => form.change({ [setting]: value });
  if (choices) {
    // Only a bare board may have been begun by either player.
    const offered = Object.entries(choices).filter(
      ([name]) => name !== "either" || form.offered.includes("cells"),
    );
    return (
      <Select
        id={setting}
        label={label}
        value={value}
        choices={Object.fromEntries(offered)}
        pick={pick}
      />
    );
  }
  return (
    <div class="control">
      <label for={setting}>{label}</label>
      <input
        id={setting}
        inputMode={example ? "text" : "numeric"}
        value={value}
        placeholder={example}
        maxLength={200}
        autocapitalize="off"
        spellcheck={false}
        onInput={(event) => pick(event.currentTarget.value)}
      />
    </div>
  );
}

interface ToggleProps {
  label: string;
  isOn: boolean;
  set: (isOn: boolean) => void;
}

export function Toggle({ label, isOn, set }: ToggleProps): JSX.Element {
  return (
    <label class="tick">
      <input
        type="checkbox"
        checked={isOn}
        onChange={(event) => set(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}

interface RulesProps {
  form: Form;
  /** What it is called to name no game; without it, that means tic-tac-toe. */
  automatic?: string;
  /** The rules in force, from which a size of one's own starts. */
  rules?: Rules;
  /** Their k is only a guess. */
  isGuess?: boolean;
}

export function RuleControls({ form, automatic, rules, isGuess }: RulesProps): JSX.Element {
  const { settings } = form;
  const hasSize = SIZE.some((name) => name !== "game" && settings[name] !== undefined);
  const own: Settings = rules
    ? {
        rows: `${rules.rows}`,
        cols: `${rules.cols}`,
        layers: rules.layers?.toString(),
        k: isGuess ? "" : `${rules.k}`,
      }
    : { rows: "" };
  // The package knows which games have no misère form.
  const canLose =
    Boolean(settings.misere) || !rulesOf(settings) || rulesOf({ ...settings, misere: "1" });
  const more = form.offered.filter((name) => !SIZE.includes(name) && name !== "misere");
  return (
    <>
      <Select
        id="game"
        label="Game"
        value={settings.game || (hasSize ? "own" : automatic ? "" : "tictactoe")}
        choices={{ ...(automatic && { "": automatic }), ...GAMES, own: "A size of your own" }}
        pick={(game) => form.change(game === "own" ? { ...cleared(RULES), ...own } : asGame(game))}
      />
      {hasSize && (
        <>
          <div class="side-by-side">
            {(["rows", "cols", "layers", "k"] as const).map((setting) => (
              <Control form={form} setting={setting} />
            ))}
          </div>
          <Toggle
            label={SETTINGS.gravity.label}
            isOn={settings.gravity ? settings.gravity === "1" : Boolean(rules?.gravity)}
            set={(isOn) => form.change({ gravity: isOn ? "1" : "0" })}
          />
        </>
      )}
      {canLose && (
        <Toggle
          label={SETTINGS.misere.label}
          isOn={settings.misere === "1"}
          set={(isOn) => form.change({ misere: isOn ? "1" : undefined })}
        />
      )}
      <details>
        <summary>More settings</summary>
        {more.map(
          (setting) =>
            (setting !== "next-board" || rules?.ultimate || settings.game === "ultimate") && (
              <Control form={form} setting={setting} />
            ),
        )}
      </details>
      <InForce form={form} rules={rules} />
    </>
  );
}

/** Every setting, each with a button that clears it. One that a record overrules says so. */
function InForce({ form: { settings, change }, rules }: RulesProps): JSX.Element | null {
  const idle = rules ? overruled(settings, rules) : [];
  const names = (Object.keys(SETTINGS) as Setting[]).filter((name) => settings[name]);
  if (names.length === 0) return null;
  return (
    <ul class="in-force" aria-label="Settings in force">
      {names.map((name) => {
        const remark = idle.includes(name) ? " (not used: the record names its own)" : "";
        const words = `${SETTINGS[name].label}: ${valueInWords(name, settings[name] ?? "")}${remark}`;
        return (
          <li key={name}>
            <button
              aria-label={`Clear the setting ${words}`}
              onClick={() => change({ [name]: undefined })}
            >
              {words} <span aria-hidden="true">×</span>
            </button>
          </li>
        );
      })}
    </ul>
  );
}

/** Opens whatever hides a setting's control, and moves the focus there. One that is not drawn yet soon will be. */
export function reveal(setting: Setting, mayWait = true): void {
  const control = document.getElementById(setting);
  if (!control && mayWait) requestAnimationFrame(() => reveal(setting, false));
  const details = control?.closest("details");
  if (details) details.open = true;
  control?.focus();
}
