import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { refusal } from "../package/errors.js";
import {
  IllegalMoveError,
  type Cell,
  type Game,
  type GameVerdict,
  type Problem,
} from "../package/index.js";
import type { Level } from "../package/solve.js";
import { useAnalysis } from "./analysis.js";
import { Board } from "./board.js";
import { Choice, GameChoice, MoreSettings, type Form } from "./controls.js";
import { Keep } from "./keep.js";
import { MOST_CHARACTERS } from "./limits.js";
import type { Fields } from "./link.js";
import { Notice } from "./notice.js";
import { problemOf } from "./problem.js";
import { Busy, Screen, useForm, useShare, type UseProps } from "./screen.js";
import { newGame } from "./settings.js";
import { useTask } from "./use-task.js";
import { moveName } from "./words.js";

const OPPONENTS = {
  "": "A friend",
  easy: "The solver, easy",
  medium: "The solver, medium",
  hard: "The solver, hard",
  perfect: "The solver, at its best",
};

interface Played {
  game?: Game;
  verdict?: GameVerdict;
  /** Why the rules or a move of a link were refused. The moves before it stand. */
  problem?: Problem;
}

function played(fields: Fields): Played {
  let game: Game | undefined;
  let problem: Problem | undefined;
  try {
    game = newGame(fields);
    if ((fields.moves?.length ?? 0) > MOST_CHARACTERS)
      throw refusal("limit", "the link holds too many moves");
    for (const name of fields.moves?.split(" ") ?? []) if (name) game.play(name);
  } catch (error) {
    problem = problemOf(error);
  }
  return { game, verdict: game?.verdict(), problem };
}

function headline({ status, turn, dead }: GameVerdict, solver: string | null): string {
  const name = (player: string): string =>
    player.toUpperCase() + (solver ? (player === solver ? " (the solver)" : " (you)") : "");
  if (turn) return `${name(turn)} to move${dead ? ", but nobody can win any more" : ""}.`;
  return status === "draw" ? "A draw." : `${name(status.charAt(0))} wins.`;
}

function progress({ history, rules }: GameVerdict): string {
  const last = history.at(-1);
  return last === undefined
    ? `${rules.k} in a row wins.`
    : `Move ${history.length} was ${moveName(last, rules)}.`;
}

export function Play({ initial, onShare }: UseProps): JSX.Element {
  const { fields, change } = useForm(initial);
  useShare(onShare, fields);
  const { game, verdict, problem } = useMemo(() => played(fields), [fields]);
  const [refused, setRefused] = useState<{ game?: Game; message?: string }>({});
  const history = verdict?.history ?? [];
  const show = (moves: (Cell | null)[]): void => {
    if (verdict) change({ moves: moves.map((cell) => moveName(cell, verdict.rules)).join(" ") });
  };

  const solver = fields.opponent ? (fields.side === "o" ? "x" : "o") : null;
  const isSolversTurn = solver !== null && verdict?.turn === solver;
  const job = useMemo(
    () => (game && isSolversTurn ? { game: game.toJSON(), level: fields.opponent as Level } : null),
    [game],
  );
  const reply = useTask("choose", job);
  useEffect(() => {
    if (reply.result) show([...history, reply.result.cell]);
  }, [reply.result]);
  const analysis = useAnalysis("Hint", reply.busy ? undefined : verdict, verdict?.turn ?? null);

  function play([row, col]: Cell): void {
    if (!game || reply.busy || reply.result) return;
    const next = game.copy();
    try {
      if (next.rules.gravity) next.dropIn(col);
      else next.play(row, col);
      show(next.history);
    } catch (error) {
      if (!(error instanceof IllegalMoveError)) throw error;
      // The package counts from 0, and the board shows names.
      setRefused({
        game,
        message: error.message.replace(/^.* is refused/, "That move is refused") + ".",
      });
    }
  }

  /** Against the solver, it goes back to one's own turn. */
  const undone = game?.copy();
  while (undone?.undo() && undone.turn === solver);
  const canUndo = undone !== undefined && history.length > 0 && undone.turn !== solver;
  const mustPass = verdict?.turn && !reply.busy && game?.legalMoves().length === 0;
  const restarts: Form = { fields, change: (changes) => change({ ...changes, moves: undefined }) };
  const failure = problem ?? reply.problem;
  const last = history.at(-1);
  return (
    <Screen
      sentences={
        verdict
          ? [
              headline(verdict, solver),
              (refused.game === game && refused.message) || progress(verdict),
            ]
          : []
      }
      trouble={failure && <Notice problem={failure} form={restarts} />}
      board={
        verdict && (
          <>
            <Board position={{ ...verdict, last, ...analysis.marks }} onPick={play} />
            <div class="buttons centred">
              <button aria-disabled={!canUndo} onClick={() => canUndo && show(undone.history)}>
                Undo
              </button>
              {analysis.button}
              {mustPass && <button onClick={() => show([...history, null])}>Pass</button>}
              <button onClick={() => show([])}>New game</button>
            </div>
            <Busy task={reply}>The solver is thinking…</Busy>
            {job && !reply.busy && !reply.result && (
              <div class="busy">
                <span>The solver has stopped. Move for it, or</span>
                <button onClick={() => show(history)}>Let it think again</button>
              </div>
            )}
          </>
        )
      }
      input={
        <>
          <GameChoice form={restarts} rules={verdict?.rules} />
          <Choice form={{ fields, change }} field="opponent" label="Against" choices={OPPONENTS} />
          {solver && (
            <Choice
              form={{ fields, change }}
              field="side"
              label="You play"
              choices={{ "": "X", o: "O" }}
            />
          )}
          <MoreSettings form={restarts} />
        </>
      }
      results={analysis.report}
      keep={<Keep link={{ use: "play", fields }} verdict={verdict} />}
    />
  );
}
