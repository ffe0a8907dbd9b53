// A link's fields as the package's options. The package judges whether the values make sense.

import {
  Game,
  type CheckOptions,
  type GameName,
  type ReadOptions,
  type ReplayOptions,
  type RuleOptions,
  type Rules,
} from "../package/index.js";
import { refusal } from "../package/errors.js";
import { MOST_SIDE } from "./limits.js";
import type { Fields } from "./link.js";

export const GAMES: Record<GameName, string> = {
  tictactoe: "Tic-tac-toe",
  connect4: "Connect Four",
  gomoku: "Gomoku",
  renju: "Renju",
  caro: "Caro",
};

/** Anything that is not a number goes on as text, to be refused by its name. */
function number(text: string | undefined): number | string | undefined {
  return text && /^\d{1,9}$/.test(text) ? Number(text) : text || undefined;
}

function flag(text: string | undefined): boolean | string | undefined {
  return text === "1" || text === "0" ? text === "1" : text || undefined;
}

export function ruleOptions(fields: Fields): RuleOptions {
  return {
    game: fields.game || undefined,
    rows: number(fields.rows),
    cols: number(fields.cols),
    k: number(fields.k),
    // In a link, a size and k are whole rules.
    gravity:
      flag(fields.gravity) ??
      (fields.rows && fields.cols && fields.k && !fields.game ? false : undefined),
    rule: fields.rule || undefined,
    first: fields.first || undefined,
  } as RuleOptions;
}

function readOptions(fields: Fields): ReadOptions {
  const range = /^(\d{1,9})-(\d{1,9})$/.exec(fields.columns ?? "");
  const columns = range ? ([Number(range[1]), Number(range[2])] as const) : fields.columns;
  return { rules: ruleOptions(fields), columns: columns || undefined };
}

export function checkOptions(fields: Fields): CheckOptions {
  const cells = fields.cells ? fields.cells.split(",") : undefined;
  return { ...readOptions(fields), cells, order: fields.order || undefined } as CheckOptions;
}

export function replayOptions(fields: Fields): ReplayOptions {
  return {
    ...readOptions(fields),
    base: number(fields.base),
    skipI: flag(fields["skip-i"]),
  } as ReplayOptions;
}

/** @throws InputError if the rules are wrong, or the board is too large to draw. */
export function newGame(fields: Fields): Game {
  if (Number(fields.rows) > MOST_SIDE || Number(fields.cols) > MOST_SIDE) {
    throw refusal("limit", `this page draws boards of up to ${MOST_SIDE} cells a side`);
  }
  return new Game(ruleOptions(fields));
}

/** The fields that state `rules` in full: a game's name, if they have one. */
export function ruleFields(rules: Rules): Fields {
  const text = JSON.stringify(rules);
  const game = (Object.keys(GAMES) as GameName[]).find(
    (name) => JSON.stringify(new Game(name).rules) === text,
  );
  if (game) return { game };
  const { rows, cols, k, gravity, rule, first } = rules;
  return {
    rows: `${rows}`,
    cols: `${cols}`,
    k: `${k}`,
    gravity: gravity ? "1" : "",
    rule: rule === "freestyle" ? "" : rule,
    first: first === "x" ? "" : first,
  };
}
