// The one board of all three screens: the game at the cursor, moves tried on it, and what the solver makes of it.

import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import {
  Game,
  IllegalMoveError,
  type Cell,
  type GameVerdict,
  type StoredGame,
  type Verdict,
} from "../package/index.js";
import { USUAL_SECONDS, type View } from "./state.js";
import { followed, isOnMain, lineOf, movedTo, sharedLength, shownOf } from "./tree.js";
import { moveName } from "./words.js";
import { useTask, type Task } from "./workers.js";

export const MOST_SECONDS = 60;

export interface Study {
  view: View;
  change: (changes: Partial<View>) => void;
  main: string[];
  /** The line that the cursor is in, and how many of its moves are shown. */
  line: string[];
  at: number;
  isOnMain: boolean;
  /** The position that is shown is the last of the main line. */
  isAtEnd: boolean;
  game?: Game;
  verdict?: GameVerdict;
  answer: Task<"study">;
  /** The solver's answer to a move in a variation. */
  reply: Task<"choose">;
  /** Why the last move that was tried here was turned down. */
  refusal?: string;
  go: (at: number, chosen?: number) => void;
  /** Goes on from the cursor by these moves, and shows the first. */
  follow: (cells: (Cell | null)[]) => void;
  /** Tries a person's move. If `keep` takes it, it starts no variation. */
  play: (cell: Cell | null, keep?: (move: string) => void) => void;
}

/** The game after the moves of the main line, and then as many of the others as are legal. */
function gameAt(stored: StoredGame, main: string[], shown: string[]): Game {
  const from = sharedLength(shown, main);
  const game = Game.fromJSON({ ...stored, moves: stored.moves.slice(0, from) });
  try {
    for (const name of shown.slice(from)) game.play(name);
  } catch {
    // A link may hold any moves.
  }
  return game;
}

/** @throws IllegalMoveError */
function landed(game: Game, cell: Cell | null): Cell | null {
  const trial = game.copy();
  if (!cell) trial.play("pass");
  else if (trial.rules.gravity) trial.dropIn(cell[1]);
  else trial.play(cell);
  return trial.history.at(-1) ?? null;
}

/** `source` is the verdict on the end of the main line, if that was read from a record. */
export function useStudy(
  stored: StoredGame | undefined,
  view: View,
  change: Study["change"],
  source?: Verdict,
): Study {
  const { tree, solve, replies } = view;
  const main = useMemo(
    () => stored?.moves.map((cell) => moveName(cell, stored.start.rules)) ?? [],
    [stored],
  );
  const shown = shownOf(main, tree);
  const place = shown.join();
  const game = useMemo(() => stored && gameAt(stored, main, shown), [stored, place]);
  const onMain = isOnMain(main, tree);
  const isAtEnd = onMain && shown.length === main.length;
  // A forbidden move ends a game whose board is still open.
  const isOpen = Boolean(game?.turn) && !(isAtEnd && source && source.status !== "ongoing");
  const colours = source?.details?.colours;
  const verdict = useMemo(
    () => game && { ...game.verdict(), turn: isOpen ? game.turn : null, details: { colours } },
    [game, isOpen, colours],
  );

  const [awaited, setAwaited] = useState<string>();
  const [refused, setRefused] = useState<{ game: Game; reason: string }>();
  const isReplyDue = isOpen && replies && awaited === place;
  const replyJob = useMemo(
    () => (game && isReplyDue ? { stored: game.toJSON(), level: "perfect" as const } : null),
    [game, isReplyDue],
  );
  const reply = useTask("choose", replyJob);
  const time = isOpen && !reply.busy ? Math.min(solve, MOST_SECONDS) : 0;
  const answer = useTask(
    "study",
    useMemo(() => (verdict && time ? { verdict, time } : null), [verdict, time]),
  );

  function move(next: View["tree"], least = 0): void {
    setAwaited(undefined);
    // A longer search was asked for one position only.
    change({ tree: next, solve: Math.max(Math.min(solve, USUAL_SECONDS), least) });
  }

  function follow(cells: (Cell | null)[]): void {
    if (game)
      move(
        followed(
          main,
          tree,
          cells.map((cell) => moveName(cell, game.rules)),
        ),
      );
  }

  useLayoutEffect(() => {
    if (reply.result?.cell !== undefined) follow([reply.result.cell]);
  }, [reply.result]);

  function play(cell: Cell | null, keep?: (move: string) => void): void {
    if (!game || !isOpen) return;
    try {
      const name = moveName(landed(game, cell), game.rules);
      if (keep) return keep(name);
      const next = followed(main, tree, [name]);
      const isVariation = !isOnMain(main, next);
      move(next, isVariation ? USUAL_SECONDS : 0);
      if (isVariation) setAwaited([...shown, name].join());
    } catch (error) {
      if (!(error instanceof IllegalMoveError)) throw error;
      setRefused({ game, reason: error.reason });
    }
  }

  return {
    view,
    change,
    main,
    line: lineOf(main, tree),
    at: shown.length,
    isOnMain: onMain,
    isAtEnd,
    game,
    verdict,
    answer,
    reply,
    refusal: refused?.game === game ? refused?.reason : undefined,
    go: (at, chosen) => move(movedTo(main, tree, at, chosen)),
    follow,
    play,
  };
}
