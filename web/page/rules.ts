// From settings to games and back. The package says what any of them mean.

import { Game, type GameName, type Rules, type Verdict } from "../package/index.js";
import {
  GAMES,
  only,
  readOptions,
  RULES,
  turnOf,
  type Setting,
  type Settings,
} from "./settings.js";

/** @throws Refusal or InputError if the rules are wrong, or the board is too large to draw. */
export function newGame(settings: Settings, board?: string): Game {
  const { rules, nextBoard = "any" } = readOptions(settings);
  return new Game(rules, board ? { board, nextBoard, turn: turnOf(settings) } : {});
}

/** The empty board under the settings' rules. */
export function emptyGame(settings: Settings): Game {
  return newGame({ ...only(settings, RULES), first: undefined });
}

/** Its rules, if the settings make sense. */
export function rulesOf(settings: Settings): Rules | undefined {
  try {
    return emptyGame(settings).rules;
  } catch {
    return undefined;
  }
}

/** Every setting that `rules` answer, with its value. */
function spelledOut({ rows, cols, layers = 1, k, gravity, misere, rule, first }: Rules): Settings {
  const size = { rows: `${rows}`, cols: `${cols}`, layers: `${layers}`, k: `${k}` };
  return { ...size, gravity: gravity ? "1" : "0", misere: misere ? "1" : "0", rule, first };
}

/** The fewest settings that state `rules`: a game's name, if they have one. */
export function settingsOf(rules: Rules): Settings {
  const plain = JSON.stringify({ ...rules, misere: undefined, first: "x" });
  const isNamed = (name: string): boolean =>
    JSON.stringify(new Game(name as GameName).rules) === plain;
  const game = Object.keys(GAMES).find(isNamed);
  const all = spelledOut(rules);
  const base = game ? { game } : only(all, ["rows", "cols", "k"]);
  const usual = rulesOf(base);
  const isUnusual = (name: Setting): boolean => !usual || all[name] !== spelledOut(usual)[name];
  return { ...only(all, RULES.filter(isUnusual)), ...base };
}

/** The settings that make a bare board the verdict's position. A k that was only guessed is left out. */
export function positionSettings({ rules, details, next_board: next }: Verdict): Settings {
  const guessed = details?.k_is_guessed && { k: undefined };
  return {
    ...settingsOf(rules),
    ...guessed,
    turn: details?.to_move,
    "next-board": next?.toString(),
  };
}

/** The settings that `rules` do not obey, since a record stated its own. */
export function overruled(settings: Settings, rules: Rules): Setting[] {
  const all = spelledOut(rules);
  const wanted = rulesOf(settings);
  const differs = (name: keyof Rules): boolean =>
    wanted?.[name] !== rules[name] && !settings[name as Setting];
  // A named game may be on another square, and in tic-tac-toe a whole side then wins.
  const isOtherGame =
    (["gravity", "rule", "layers", "ultimate"] as const).some(differs) ||
    (differs("k") && !(settings.game === "tictactoe" && rules.k === rules.rows));
  return RULES.filter(
    (name) => settings[name] && (name === "game" ? isOtherGame : settings[name] !== all[name]),
  );
}
