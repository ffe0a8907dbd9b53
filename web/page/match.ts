// The game on the Play screen, and how it stands.

import {
  IllegalMoveError,
  Game,
  type GameVerdict,
  type Player,
  type Problem,
} from "../package/index.js";
import { plainProblem, problemOf } from "./problems.js";
import { newGame } from "./rules.js";
import type { PlayState } from "./state.js";
import { counted, moveName } from "./words.js";

const MOST_MOVES = 20_000;

export interface Match {
  game?: Game;
  /** Why the rules or a move of a link were refused. The moves before it stand. */
  problem?: Problem;
}

export function matchOf({ settings, start, moves }: PlayState): Match {
  let game: Game | undefined;
  try {
    game = newGame(settings, start);
    for (const name of moves.slice(0, MOST_MOVES)) {
      // A link may hold a turn that was skipped on purpose, under any rules.
      if (name === "pass") game.passTurn();
      else game.play(name);
    }
    // It must stand as its stored form does, in which two last passes draw a game of renju.
    if (moves.at(-1) === "pass") game = Game.fromJSON(game.toJSON());
    const isTooLong = moves.length > MOST_MOVES;
    return {
      game,
      problem: isTooLong ? plainProblem("limit", "the link holds too many moves") : undefined,
    };
  } catch (error) {
    const isMove = error instanceof IllegalMoveError;
    return { game, problem: isMove ? plainProblem(error.kind, error.message) : problemOf(error) };
  }
}

export function solverOf({ opponent, side }: PlayState): Player | null {
  return opponent && (side === "o" ? "x" : "o");
}

function puzzleHeadline(
  { winner, turn, history }: GameVerdict,
  { puzzle, side }: PlayState,
): string {
  const left = puzzle - Math.ceil(history.length / 2);
  if (winner === side && left >= 0) return "Solved!";
  if (!turn || (turn === side && left <= 0))
    return `That did not win in ${counted(puzzle, "move")}.`;
  if (turn !== side) return "The solver defends.";
  return `${side.toUpperCase()} (you) to move, and win in ${counted(left, "move")}.`;
}

export function headlineOf(verdict: GameVerdict, state: PlayState): string {
  if (state.puzzle > 0) return puzzleHeadline(verdict, state);
  const { winner, turn, dead } = verdict;
  const solver = solverOf(state);
  if (turn) {
    const who = solver ? (turn === solver ? " (the solver)" : " (you)") : "";
    return `${turn.toUpperCase()}${who} to move${dead ? ", but nobody can win any more" : ""}.`;
  }
  if (!winner) return "A draw.";
  if (!solver) return `${winner.toUpperCase()} wins.`;
  return `${winner === solver ? "The solver wins" : "You win"}, as ${winner.toUpperCase()}.`;
}

export function progressOf({ history, rules }: GameVerdict): string {
  const last = history.at(-1);
  if (last !== undefined) return `Move ${history.length} was ${moveName(last, rules)}.`;
  return rules.ultimate
    ? "Three small boards in a row win. Your cell names the next board."
    : `${rules.k} in a row ${rules.misere ? "loses" : "wins"}.`;
}

/** How many moves stay after an undo, which against the solver goes back to one's own turn; null if none can be undone. */
export function undoneLength(game: Game, solver: Player | null): number | null {
  const undone = game.copy();
  while (undone.undo() && undone.turn === solver);
  return game.history.length > 0 && undone.turn !== solver ? undone.history.length : null;
}
