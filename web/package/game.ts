import { checkOptions, optionsJson } from "./arguments.js";
import { refusal } from "./errors.js";
import { STATUSES } from "./plain.js";
import { check } from "./reading.js";
import * as referee from "./referee.js";
import { guard } from "./referee.js";
import { isHeld, lease, NO_LEASE, SPARE_SLOT, type Lease } from "./slots.js";
import type {
  BoardInput,
  Cell,
  GameVerdict,
  NextBoard,
  Player,
  RuleKeys,
  RuleOptions,
  Rules,
  Status,
  StoredGame,
} from "./types.js";

export interface Setup extends RuleKeys {
  /** The board to start from, legal or not. */
  board?: BoardInput;
  /** Who moves on it: by default the first player, or the second if the first has more marks. */
  turn?: Player;
  /** The small board to play in, which a set-up board of ultimate needs. */
  nextBoard?: NextBoard;
}

export interface ForbiddenPoint {
  cell: Cell;
  kind: "overline" | "double_four" | "double_three";
}

const PASS = -1;

function statusOf(outcome: number): Status {
  return STATUSES[outcome & 7] as Status;
}

function paired(flat: Uint16Array): Cell[] {
  const cells: Cell[] = [];
  for (let index = 0; index < flat.length; index += 2) {
    cells.push([flat[index] as number, flat[index + 1] as number]);
  }
  return cells;
}

interface State {
  origin: StoredGame;
  /** Each move's place in reading order. */
  places: number[];
  status: Status;
  lease: Lease;
}

/** A game that enforces its rules. A refused move throws `IllegalMoveError` and changes nothing. */
export class Game {
  // Freezing does not reach into a function, and unlike a `#field` it works behind Vue's proxies.
  private readonly hidden: () => State;
  /** It changes with every move, for frameworks that watch an object's properties. */
  private revision = 0;

  /** Starts from the empty board, or from `setup`. The default is tic-tac-toe, or the board's usual game. */
  constructor(rules?: RuleOptions, setup: Setup = {}) {
    checkOptions(setup);
    const { board, turn, nextBoard, ...keys } = setup;
    const read = board === undefined ? undefined : check(board, { ...keys, rules, nextBoard });
    if (read?.next_board === null && read.status === "ongoing") {
      throw refusal(
        "ambiguous",
        "an ultimate board does not show which small board is next; give nextBoard",
      );
    }
    const start = read && `${read.board} ${read.next_board ?? ""}`;
    // Without a guessed k among them, the module asks for one.
    const known = read && {
      ...read.rules,
      k: read.details?.k_is_guessed ? undefined : read.rules.k,
    };
    const options = optionsJson(known ?? { ...keys, rules });
    const mover = turn ?? read?.details?.to_move ?? read?.turn;
    const state = guard.call(() => {
      referee.begin(SPARE_SLOT, options, start, mover?.toString());
      const origin = JSON.parse(referee.stored(SPARE_SLOT)) as StoredGame;
      return takeSlot({ origin, places: [], status: "ongoing", lease: NO_LEASE });
    });
    this.hidden = () => state;
  }

  /** The game that `toJSON` gave. */
  static fromJSON(stored: StoredGame): Game {
    const { start, turn, moves }: Partial<StoredGame> = stored ?? {};
    if (!start?.rules || !start.board || !turn || !Array.isArray(moves)) {
      throw refusal("format", "this is not a stored game");
    }
    const [board, next = "any"] = start.rules.ultimate ? start.board.split(" ") : [start.board];
    const game = new Game(start.rules, { board, turn, nextBoard: next === "any" ? next : +next });
    for (const [at, cell] of moves.entries()) {
      if (cell !== null) game.play(cell);
      else guard.call(() => game.record(referee.passTurn(game.slot(), at === moves.length - 1)));
    }
    return game;
  }

  /** Who has won, or whether the game is drawn or goes on. */
  get status(): Status {
    return this.state.status;
  }

  /** The player who has won, or null. */
  get winner(): Player | null {
    return this.status === "x_wins" ? "x" : this.status === "o_wins" ? "o" : null;
  }

  /** Null once the game is over. */
  get turn(): Player | null {
    if (this.status !== "ongoing") return null;
    return (this.state.origin.turn === "x") === (this.state.places.length % 2 === 0) ? "x" : "o";
  }

  /** In ultimate, where the next move must be; null once the game is over, and in other games. */
  get nextBoard(): NextBoard | null {
    return guard.parse(() => referee.nextBoard(this.slot()));
  }

  /** The position as canonical text. */
  get board(): string {
    return guard.call(() => referee.board(this.slot()));
  }

  get rules(): Rules {
    return { ...this.state.origin.start.rules };
  }

  /** The cells played, the first one first; a pass is null. */
  get history(): (Cell | null)[] {
    const { cols } = this.state.origin.start.rules;
    return this.state.places.map((place) =>
      place === PASS ? null : [Math.floor(place / cols), place % cols],
    );
  }

  /** The board that the game began from, and who was to move on it. */
  get start(): { board: string; turn: Player } {
    return {
      board: this.state.origin.start.board.replace(/ .*/, ""),
      turn: this.state.origin.turn,
    };
  }

  /** Plays a cell, and gives the new status: `play(row, col)`, `play([row, col])`, `play("b2")` or `play(index)`. */
  play(row: number, col: number): Status;
  play(cell: Readonly<Cell> | string | number): Status;
  play(first: number | Readonly<Cell> | string, second?: number): Status {
    if (second === undefined) {
      if (typeof first === "string") return this.playNamed(first);
      const { cols } = this.state.origin.start.rules;
      if (Number.isInteger(first)) return this.play(Math.floor(+first / cols), +first % cols);
    }
    const isPair = Array.isArray(first) && first.length === 2;
    const row = (isPair ? first[0] : first) as number;
    const col = (isPair ? first[1] : second) as number;
    if (!Number.isInteger(row) || !Number.isInteger(col)) {
      throw refusal(
        "move",
        'play takes a row and a column, an index, or a name such as "b2"; for a column, use dropIn',
      );
    }
    return guard.call(() => this.record(referee.play(this.slot(), row, col)), [row, col]);
  }

  /** Under gravity, plays the lowest empty cell of a column, counted from 0. */
  dropIn(col: number): Status {
    if (!Number.isInteger(col))
      throw refusal("move", "dropIn takes the number of a column, from 0");
    return guard.call(() => this.record(referee.dropIn(this.slot(), col)), col);
  }

  /** Skips a turn on purpose, under any rules. `play("pass")` is refused where the rules allow no pass. */
  passTurn(): Status {
    return guard.call(() => this.record(referee.passTurn(this.slot(), false)));
  }

  /** Takes back the last move; false if there is none. */
  undo(): boolean {
    return guard.call(() => {
      const status = statusOf(referee.undo(this.slot()));
      const state = this.changing();
      const place = state.places.pop();
      state.status = status;
      return place !== undefined;
    });
  }

  /** Takes back every move. */
  reset(): void {
    while (this.undo());
  }

  /** The cells that `play` would accept. */
  legalMoves(): Cell[] {
    return paired(guard.call(() => referee.legalMoves(this.slot())));
  }

  /** The cells where a player would win at once; by default, the player to move. */
  winningMoves(player?: Player): Cell[] {
    return paired(guard.call(() => referee.winningMoves(this.slot(), player?.toString())));
  }

  /** The points that renju forbids X, whoever is to move. */
  forbiddenPoints(): ForbiddenPoint[] {
    const points = guard.parse<[Cell, ForbiddenPoint["kind"]][]>(() =>
      referee.forbiddenPoints(this.slot()),
    );
    return points.map(([cell, kind]) => ({ cell, kind }));
  }

  /** Whether the game is unfinished but nobody can win it. */
  isDead(): boolean {
    return guard.call(() => referee.isDead(this.slot()));
  }

  /** A hash of the marks and the turn, for games under the same rules. Do not store it. */
  positionHash(): bigint {
    return guard.call(() => referee.positionHash(this.slot()));
  }

  /** The whole verdict on the game as it stands. */
  verdict(): GameVerdict {
    return guard.parse(() => referee.verdict(this.slot()));
  }

  /** An independent game with the same moves. */
  copy(): Game {
    const state = { ...this.state, places: this.state.places.slice(), lease: NO_LEASE };
    const fields = { hidden: () => state, revision: 0 };
    return Object.assign(Object.create(Game.prototype) as object, fields) as unknown as Game;
  }

  /** The marks in reading order, so that a cell's index is `row * cols + col`. */
  toArray(): (Player | null)[] {
    return Array.from(this.board.replaceAll("/", ""), (mark) =>
      mark === "." ? null : mark === "X" ? "x" : "o",
    );
  }

  /** The game as plain data, for storage or a worker. `Game.fromJSON` reads it back. */
  toJSON(): StoredGame {
    const { start, turn } = this.state.origin;
    return { start: { rules: this.rules, board: start.board }, turn, moves: this.history };
  }

  private playNamed(name: string): Status {
    return guard.call(() => this.record(referee.playNamed(this.slot(), name)), name);
  }

  /** An outcome holds the status in three bits, and above them 1 more than the move's place. */
  private record(outcome: number): Status {
    const status = statusOf(outcome);
    const state = this.changing();
    // No call stands between these two, so a stack overflow cannot part them.
    state.places.push((outcome >>> 3) - 1);
    return (state.status = status);
  }

  private changing(): State {
    try {
      this.revision++;
    } catch {
      // It is frozen.
    }
    return this.state;
  }

  private get state(): State {
    void this.revision;
    return this.hidden();
  }

  private slot(): number {
    const { state } = this;
    if (!isHeld(state.lease)) {
      const { start, turn } = state.origin;
      referee.begin(SPARE_SLOT, optionsJson({ rules: start.rules }), start.board, turn);
      const last = state.status === "draw" ? state.places.length - 1 : -1;
      for (const [at, cell] of this.history.entries()) {
        if (cell === null) referee.passTurn(SPARE_SLOT, at === last);
        else referee.play(SPARE_SLOT, ...cell);
      }
      takeSlot(state);
    }
    return state.lease.slot;
  }
}

/** A game is made in the spare slot, since its size decides where it belongs. */
function takeSlot(state: State): State {
  const { layers = 1, rows, cols } = state.origin.start.rules;
  state.lease = lease(layers * rows * cols);
  state.status = statusOf(referee.transfer(SPARE_SLOT, state.lease.slot));
  return state;
}
