// Every setting: its name, its choices, and what it means to the package.

import type {
  CheckOptions,
  GameName,
  Player,
  ReplayOptions,
  RuleOptions,
  Rules,
} from "../package/index.js";
import type { Fields } from "./link.js";
import { MOST_LAYERS, MOST_SIDE, Refusal } from "./problems.js";

export const GAMES: Record<GameName, string> = {
  tictactoe: "Tic-tac-toe",
  connect4: "Connect Four",
  gomoku: "Gomoku",
  renju: "Renju",
  caro: "Caro",
  qubic: "3-D, 4×4×4",
  ultimate: "Ultimate tic-tac-toe",
};
const SMALL_BOARDS = [
  "Top left",
  "Top",
  "Top right",
  "Left",
  "Centre",
  "Right",
  "Bottom left",
  "Bottom",
  "Bottom right",
];

interface Description {
  label: string;
  /** Without these it is typed. The empty one is the default. */
  choices?: Record<string, string>;
  example?: string;
}

const DESCRIPTIONS = {
  game: { label: "Game", choices: GAMES },
  rows: { label: "Rows" },
  cols: { label: "Columns" },
  layers: { label: "Layers" },
  k: { label: "In a row" },
  gravity: { label: "Marks fall to the bottom", choices: { 1: "Yes", 0: "No" } },
  misere: { label: "Misère: a line loses", choices: { 1: "Yes", 0: "No" } },
  rule: {
    label: "Line rule",
    choices: {
      "": "As the game has it",
      freestyle: "Freestyle: longer lines win too",
      exact: "Exact: longer lines do not win",
      caro: "Caro: not if blocked at both ends",
      renju: "Renju: X has forbidden moves",
    },
  },
  first: {
    label: "Who began",
    choices: { "": "As the game has it", x: "X", o: "O", either: "Either" },
  },
  turn: { label: "Who moves", choices: { "": "Go by the counts", x: "X", o: "O" } },
  "next-board": {
    label: "Small board to play in",
    choices: { "": "Not known", any: "Any", ...Object.fromEntries(SMALL_BOARDS.entries()) },
  },
  cells: { label: "Marks for empty, X and O", example: "0,1,-1" },
  order: {
    label: "Order of the cells",
    choices: {
      "": "Rows, from the top",
      "rows-up": "Rows, from the bottom",
      "columns-up": "Columns, from the bottom",
      "small-boards": "In ultimate, small board by small board",
    },
  },
  columns: { label: "Table column to read", example: "its name, or 2-10" },
  base: { label: "Numbers start from", choices: { "": "As is usual", 0: "0", 1: "1" } },
  "skip-i": {
    label: "Letters of the columns",
    choices: { "": "Include i", 1: "Leave out i, as in Go" },
  },
} satisfies Partial<Record<keyof Fields, Description>>;

export type Setting = keyof typeof DESCRIPTIONS;
/** As they were chosen, typed or linked. The package judges whether they make sense. */
export type Settings = Partial<Record<Setting, string>>;
export const SETTINGS: Record<Setting, Description> = DESCRIPTIONS;

export const SIZE: Setting[] = ["game", "rows", "cols", "layers", "k", "gravity"];
export const RULES: Setting[] = [...SIZE, "misere", "rule", "first"];
export const FOR_BOARDS: Setting[] = [...RULES, "turn", "next-board", "cells", "order", "columns"];
export const FOR_GAMES: Setting[] = [...RULES, "base", "skip-i", "order", "columns"];

export function only(settings: Settings, names: Setting[]): Settings {
  return Object.fromEntries(
    names.flatMap((name) => (settings[name] === undefined ? [] : [[name, settings[name]]])),
  );
}

export function cleared(names: Setting[]): Settings {
  return Object.fromEntries(names.map((name) => [name, undefined]));
}

export function valueInWords(setting: Setting, value: string): string {
  const { choices = {} } = SETTINGS[setting];
  return Object.hasOwn(choices, value) ? (choices[value] ?? value) : value;
}

/** @throws Refusal for a value that no control offers, which only a link can hold. */
function chosen<Value extends string>(settings: Settings, setting: Setting): Value | undefined {
  const [value, { label, choices = {} }] = [settings[setting], SETTINGS[setting]];
  if (!value || Object.hasOwn(choices, value) || value === "0")
    return (value || undefined) as Value | undefined;
  throw new Refusal(`“${label}” cannot be ${value}`);
}

function count(settings: Settings, setting: Setting, most: number): number | undefined {
  const value = settings[setting];
  if (!value) return undefined;
  if (/^\d+$/.test(value) && +value >= 1 && +value <= most) return +value;
  throw new Refusal(`“${SETTINGS[setting].label}” must be from 1 to ${most}`);
}

function flag(settings: Settings, setting: Setting): boolean | undefined {
  const value = chosen(settings, setting);
  return value === undefined ? undefined : value === "1";
}

function ruleOptions(settings: Settings): RuleOptions {
  const [rows, cols] = [count(settings, "rows", MOST_SIDE), count(settings, "cols", MOST_SIDE)];
  const [game, layers] = [
    chosen<GameName>(settings, "game"),
    count(settings, "layers", MOST_LAYERS),
  ];
  const k = count(settings, "k", rows && cols ? Math.max(rows, cols, layers ?? 1) : MOST_SIDE);
  const gravity = flag(settings, "gravity");
  const rule = chosen<Rules["rule"]>(settings, "rule");
  const first = chosen<Rules["first"]>(settings, "first");
  return { game, rows, cols, layers, k, gravity, misere: flag(settings, "misere"), rule, first };
}

/** @throws Refusal if a setting makes no sense. */
export function readOptions(settings: Settings): CheckOptions & ReplayOptions {
  const range = /^(\d{1,9})-(\d{1,9})$/.exec(settings.columns ?? "");
  const [empty = "", x, o, ...more] = settings.cells?.split(",") ?? [];
  if (settings.cells && (o === undefined || more.length > 0)) {
    throw new Refusal("give three marks, for empty, X and O, with commas between them");
  }
  const [base, next] = [chosen(settings, "base"), chosen(settings, "next-board")];
  return {
    rules: ruleOptions(settings),
    preferRecord: true,
    columns: range ? [Number(range[1]), Number(range[2])] : settings.columns || undefined,
    cells: settings.cells ? [empty, x, o] : undefined,
    order: chosen(settings, "order"),
    nextBoard: next === undefined || next === "any" ? next : +next,
    base: base === undefined ? undefined : base === "1" ? 1 : 0,
    skipI: flag(settings, "skip-i"),
  };
}

/** The mover that was named. */
export function turnOf(settings: Settings): Player | undefined {
  return chosen<Player>(settings, "turn");
}

/** The changes that make a named game the rules. */
export function asGame(game: string): Settings {
  return { ...cleared(RULES), game };
}
