/** A row and a column, from 0, with row 0 at the top. */
export type Cell = [row: number, col: number];
export type Player = "x" | "o";
/** Who has won, or whether the game is drawn or goes on. */
export type Status = "ongoing" | "x_wins" | "o_wins" | "both" | "draw";
export type GameName =
  "tictactoe" | "connect4" | "gomoku" | "renju" | "caro" | "qubic" | "ultimate";
/** In ultimate, a small board from 0 to 8 in reading order, or a free choice. */
export type NextBoard = number | "any";
export type LineRule = "freestyle" | "exact" | "caro" | "renju";
export type Order = "rows" | "rows-up" | "columns-up" | "small-boards";

export interface Rules {
  rows: number;
  cols: number;
  k: number;
  gravity: boolean;
  rule: LineRule;
  /** Only a bare board may have been begun by either player. */
  first: Player | "either";
  /** In a 3-D game, the number of layers. `rows` is then one layer's, and a cell's row runs on through them. */
  layers?: number;
  /** Whoever makes a line loses. */
  misere?: boolean;
  ultimate?: boolean;
}

/** Some of the rules. The rest come from the record, from `game`, or from the shape. */
export interface RuleKeys extends Partial<Rules> {
  game?: GameName;
  /** Rows and columns alike. */
  size?: number;
}

export type RuleOptions = GameName | RuleKeys;

/** What a program keeps in a cell: `"X"`, `null`, `0`, `-1`, `"red"` and so on; or, with `cells`, anything. */
export type Mark = string | number | bigint | boolean | symbol | object | null | undefined;

/** Text in any spelling, a flat, nested or typed array, a record that holds one, or a game as it stands. */
export type BoardInput =
  | string
  | ArrayLike<Mark>
  | StoredGame
  | { toJSON(): StoredGame }
  | Readonly<Record<string, unknown>>;

/** Text in any format; a list of columns, names or `[row, col]`; or a record that holds one. */
export type MovesInput =
  | string
  | ArrayLike<number | string | readonly number[] | null>
  | Readonly<Record<string, unknown>>;

/** A setting that may settle a problem. */
export interface Hint {
  /** An option; `check`, `replay` or `many` for another function; or `planes` for one-hot planes. */
  name: string;
  /** The likely value of the option, or null if you must choose one. */
  value: string | number | boolean | string[] | null;
}

/** What could not be read, or what a reader skipped or assumed. */
export interface Problem {
  /** Such as `mark`, `shape`, `ambiguous`, `rules`, `move`, `limit`, `skipped` or `advice`. */
  kind: string;
  /** The place, the reason and the hints in one sentence. */
  message: string;
  reason: string;
  /** Each counts from 1. `line` is null on the record's first line. */
  place: { line: number | null; row: number | null; cell: number | null; column: number | null };
  hints: Hint[];
}

export interface ReadOptions extends RuleKeys {
  rules?: RuleOptions;
  /** Lets a record's own rules outrank `rules`, which then serve only for records that state none. */
  preferRecord?: boolean;
  order?: Order;
  /** The name, or the first and last column from 1, of what holds the board or the moves. */
  columns?: string | readonly [first: number, last: number];
  /** The column or key in which each record claims a result. */
  claim?: string;
  /** Hears of whatever was skipped or assumed. By default that goes to `console.warn`. */
  onNote?: (note: Problem) => void;
}

export interface CheckOptions extends ReadOptions {
  cells?: readonly [empty: Mark, x: Mark, o: Mark];
  nextBoard?: NextBoard;
}

export interface ReplayOptions extends ReadOptions {
  /** The number of the first cell, row or column. */
  base?: 0 | 1;
  /** Column letters leave out `i`, as in Go. */
  skipI?: boolean;
}

/** Why a board or a game is not legal. */
export interface Fault {
  kind: string;
  message: string;
  /** In a game, the move that was refused, from 1. */
  move?: number;
  /** That move: a cell, a column, or with neither a pass. */
  refused?: { player: Player; cell?: Cell; column?: number };
}

export interface Verdict {
  /** The file's name. */
  source: string | null;
  /** The record's first line, from 1. */
  line: number;
  rules: Rules;
  /** Canonical text, such as `XXX/OO./...`. */
  board: string;
  status: Status;
  /** Whether play could have reached it; null if the search gave up. */
  legal: boolean | null;
  /** Whether it is unfinished, but nobody can win. */
  dead: boolean;
  lines: Cell[][];
  /** In renju with X to move, the points that X may not play. */
  forbidden: Cell[];
  turn: Player | null;
  fault: Fault | null;
  /** With the option `claim`, what was claimed and whether it is right. */
  recorded?: Status | null;
  agrees?: boolean | null;
  /** The input's other columns or keys. */
  extra: Record<string, unknown>;
  winner: Player | null;
  /** In ultimate, the status of each small board in reading order. */
  small_boards?: Status[];
  /** In ultimate, where the next move must be; null if that is unknown or the game is over. */
  next_board?: NextBoard | null;
  /** What the record stated that no other field shows. It is missing if there is nothing. */
  details?: Details;
}

export interface Details {
  /** The player who was named to move, where that is not `turn`. */
  to_move?: Player;
  /** The players are called red and yellow. */
  colours?: true;
  /** A game's `recorded` is a claim, and `result` is then the record's own. */
  claimed?: true;
  result?: Status;
  /** The record's reason for its result, where that is not `end`. */
  reason?: End;
  /** Only the shape gave k. The status does not depend on that, but nothing can look ahead. */
  k_is_guessed?: true;
  /** Nothing named the line rule of a game of five in a row. */
  rule_is_assumed?: true;
}

export type End =
  | "line"
  | "full"
  | "forbidden"
  | "bad_move"
  | "resignation"
  | "time"
  | "forfeit"
  | "declared"
  | "passes";

export interface GameVerdict extends Verdict {
  /** How many moves were applied. */
  moves: number;
  /** The record's own result, and whether it is the status. */
  recorded: Status | null;
  agrees: boolean | null;
  /** The moves that were applied; a pass is null. */
  history: (Cell | null)[];
  players: Record<Player, string | null>;
  end: End | null;
}

/** A game as JSON. Every later release reads it. */
export interface StoredGame {
  start: { rules: Rules; board: string };
  turn: Player;
  moves: (Cell | null)[];
}

export interface Standing {
  player: string;
  games: number;
  wins: number;
  draws: number;
  losses: number;
  points: number;
}

/** The result under perfect play; null if it was unproven when the search ended. */
export type Value = "x_wins" | "o_wins" | "draw" | null;

export interface MoveValue {
  cell: Cell;
  value: Value;
  /** It counts this move. */
  plies: number | null;
}

export interface Solution {
  value: Value;
  /** Moves by both sides up to and including the winning one; null for a draw, or if unproven. */
  plies: number | null;
  /** A move that keeps `value` and `plies`, or the most promising; null when the game is over. */
  best: Cell | null;
  /** A proof that the mover wins: both sides' moves in turn, where every other reply loses at once. */
  forcing: Cell[] | null;
  /** With `allMoves`, every legal move. */
  options: MoveValue[] | null;
  /** One way a proven win may go: both sides' moves in turn, ending on the winning one. */
  variation: Cell[] | null;
  /** Present only if the search proved no value. */
  shortfall?: Shortfall;
}

/** Who stands better, and the mover's best moves. */
export interface Analysis {
  /** X's expected points. It is exactly 0, 0.5 or 1 only where that is proven, and is otherwise an opinion. */
  chance: number;
  /** The best first. There are none if the game is over or the mover must pass. */
  candidates: Candidate[];
  /** About how many moves by both sides it looked ahead. */
  depth: number;
  nodes: number;
}

export interface Candidate {
  cell: Cell;
  /** X's expected points after it. */
  chance: number;
  /** Null unless it is proven. */
  value: Value;
  /** One way that the game may go: both sides' moves in turn, starting with this one. */
  line: Cell[];
}

/** How far a search got. */
export interface Shortfall {
  stop: "time" | "interrupt" | "out_of_reach";
  nodes: number;
  /** Neither player can force a win within so many moves by both sides. */
  quiet_plies: number;
}

export interface ReviewedMove {
  /** From 1. */
  move: number;
  player: Player;
  cell: Cell | null;
  before: Value;
  after: Value;
  best: Cell | null;
  /** Whether the value fell for the mover; null if either is unproven. */
  blunder: boolean | null;
  /** A win at once that was there, or a block that was needed. */
  missed: "win" | "block" | null;
  /** The loser's move after which the loss is proven, and stays so to the end. */
  decisive: boolean;
}
