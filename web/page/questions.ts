// Whatever is refused or assumed becomes a question, whose answers are changes to the settings.

import type { Hint, Problem, Verdict } from "../package/index.js";
import { asGame, GAMES, SETTINGS, valueInWords, type Setting, type Settings } from "./settings.js";
import { problemInWords } from "./words.js";

export interface Answer {
  label: string;
  changes?: Settings;
  /** The setting that must then be typed or chosen. */
  reveals?: Setting;
  /** What else it does. */
  act?: () => void;
}

export interface Question {
  text: string;
  answers: Answer[];
}

/** For each option of the package: its setting, and what to say without a value and with one. */
const OPTIONS: Partial<Record<string, [Setting, string, string]>> = {
  cells: ["cells", "Name the marks", "Read empty, X and O as %"],
  k: ["k", "Another number", "% in a row"],
  rule: ["rule", "Choose the line rule", "%"],
  first: ["first", "Say who began", "Let % begin"],
  turn: ["turn", "Say who moves", "% moves"],
  nextBoard: ["next-board", "Say which small board is next", ""],
  columns: ["columns", "Say which column to read", "Read the column %"],
  order: ["order", "Choose the order of the cells", "Read the cells as “%”"],
  base: ["base", "Say where numbers start", "Count from %"],
  skipI: ["skip-i", "", "Leave out the letter i"],
};
/** Where a hint has no value, these are offered. */
const USUAL: Partial<Record<string, Hint["value"][]>> = {
  k: [4, 5, 6, null],
  rule: ["freestyle", "exact", "renju", "caro"],
  turn: ["x", "o"],
};
const ASKED: Partial<Record<string, string>> = {
  k: "How many in a row?",
  rule: "Which rule?",
  turn: "Who moves?",
};

function gameAnswer(game: string): Answer {
  return { label: `Read it as ${valueInWords("game", game)}`, changes: asGame(game) };
}

function answersTo({ name, value }: Hint, settings: Settings): Answer[] {
  if (name === "rules") {
    if (typeof value === "string") return value in GAMES ? [gameAnswer(value)] : [];
    const changes = { rows: settings.rows ?? "" };
    return [{ label: "Give the size and rules", changes, reveals: "rows" }];
  }
  const [setting, ask = "", offer = ""] = OPTIONS[name] ?? [];
  if (!setting) return [];
  return (value === null ? (USUAL[name] ?? [null]) : [value]).map((it): Answer => {
    if (it === null)
      return { label: ask, changes: { [setting]: settings[setting] ?? "" }, reveals: setting };
    const text = it === true ? "1" : String(it);
    // A rule's name is enough, without what the list of choices says of it.
    const words = SETTINGS[setting].choices ? valueInWords(setting, text).replace(/:.*/, "") : text;
    return { label: offer.replace("%", () => words), changes: { [setting]: text } };
  });
}

export interface Context {
  settings: Settings;
  /** The settings that this screen has. */
  offered: Setting[];
  /** The games as which the input was found to be legal, which replace any that a hint names. */
  fitting?: string[];
  /** The way to the screen that can read it, by the name of the hint that points there. */
  elsewhere?: Partial<Record<string, Answer>>;
}

export function questionOf(
  problem: Problem & { source?: string | null },
  context: Context,
): Question {
  const { settings, offered, fitting, elsewhere } = context;
  const namesGame = ({ name, value }: Hint): boolean => name === "rules" && value !== null;
  const isOfGames =
    !["assumed", "advice", "skipped"].includes(problem.kind) || problem.hints.some(namesGame);
  const hints = problem.hints.filter((hint) => !(fitting && namesGame(hint)));
  const isNews = ({ changes = {}, reveals, act }: Answer): boolean =>
    Boolean(act) ||
    (reveals
      ? offered.includes(reveals)
      : Object.entries(changes).some(
          ([name, value]) =>
            offered.includes(name as Setting) && (settings[name as Setting] || undefined) !== value,
        ));
  const answers = hints.flatMap((hint) => elsewhere?.[hint.name] ?? answersTo(hint, settings));
  const games =
    fitting && isOfGames && !hints.some(({ name }) => name === "k") ? fitting.map(gameAnswer) : [];
  const asked = hints.map(({ name, value }) => value === null && ASKED[name]).find(Boolean);
  const source = problem.source ? `${problem.source}: ` : "";
  return {
    text: `${source}${problemInWords(problem)}${asked ? ` ${asked}` : ""}`,
    answers: [...games, ...answers].filter(isNews),
  };
}

/** What a verdict takes for granted, or lacks before anyone can play on from it. */
export function assumptionOf(verdict: Verdict, context: Context): Question | undefined {
  const { details, rules, status, turn, next_board: next } = verdict;
  const ask = (name: string, reason: string): Question => ({
    text: `${reason} ${ASKED[name] ?? ""}`,
    answers: answersTo({ name, value: null }, context.settings),
  });
  if (details?.k_is_guessed) return ask("k", `Any number from 4 to ${rules.k} gives this.`);
  if (details?.rule_is_assumed)
    return ask("rule", `The record names no rule, so ${rules.rule} is assumed.`);
  if (status !== "ongoing" || "history" in verdict) return undefined;
  if (!turn && !details?.to_move && !context.settings.turn)
    return ask("turn", "The counts do not say.");
  return next === null ? ask("nextBoard", "The board does not show where to play.") : undefined;
}
