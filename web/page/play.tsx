import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import {
  IllegalMoveError,
  type Cell,
  type Game,
  type GameVerdict,
  type Problem,
} from "../package/index.js";
import { Report, useAnswer, USUAL_SECONDS } from "./answer.js";
import { Board } from "./board.js";
import { InForce, RuleControls, Select, type Form } from "./controls.js";
import { Keep } from "./keep.js";
import { Notice } from "./notice.js";
import { plainProblem, problemOf } from "./problems.js";
import { sorted } from "./reading.js";
import { BringBack, Busy, Screen, useAddress, useDrop, type ScreenProps } from "./screen.js";
import { newGame, only, RULES, settingsOf } from "./settings.js";
import { FROM_LINK, LEVELS, playFields, type PlayState } from "./state.js";
import { moveName } from "./words.js";
import { useTask } from "./workers.js";

const OPPONENTS = {
  "": "A friend",
  easy: "The solver, easy",
  medium: "The solver, medium",
  hard: "The solver, hard",
  perfect: "The solver, at its best",
};
const MOST_MOVES = 20_000;

/** The state in which two friends go on with a game. */
export function stateOf(game: Game): PlayState {
  const [{ board, turn }, moves, first] = [
    game.start,
    game.history.map((cell) => moveName(cell, game.rules)),
    game.copy(),
  ];
  first.reset();
  const isSetUp = /[XO]/.test(board) || turn !== game.rules.first;
  const start = isSetUp && { start: board, turn, "next-board": first.nextBoard?.toString() };
  return FROM_LINK.play({ ...settingsOf(game.rules), ...start, moves: moves.join(" ") });
}

interface Played {
  game?: Game;
  verdict?: GameVerdict;
  /** Why the rules or a move of a link were refused. The moves before it stand. */
  problem?: Problem;
}

function played(settings: PlayState["settings"], start: string, moves: string[]): Played {
  let game: Game | undefined;
  let problem: Problem | undefined;
  try {
    game = newGame(settings, start);
    for (const name of moves.slice(0, MOST_MOVES)) {
      if (name === "pass") game.passTurn();
      else game.play(name);
    }
    if (moves.length > MOST_MOVES) problem = plainProblem("limit", "the link holds too many moves");
  } catch (error) {
    problem =
      error instanceof IllegalMoveError
        ? plainProblem(error.kind, error.message)
        : problemOf(error);
  }
  return { game, verdict: game?.verdict(), problem };
}

function headline({ winner, turn, dead }: GameVerdict, solver: string | null): string {
  const name = (player: string): string =>
    player.toUpperCase() + (solver ? (player === solver ? " (the solver)" : " (you)") : "");
  if (turn) return `${name(turn)} to move${dead ? ", but nobody can win any more" : ""}.`;
  return winner ? `${name(winner)} wins.` : "A draw.";
}

function progress({ history, rules }: GameVerdict): string {
  const last = history.at(-1);
  if (last !== undefined) return `Move ${history.length} was ${moveName(last, rules)}.`;
  return rules.ultimate
    ? "Three small boards in a row win. Your cell names the next board."
    : `${rules.k} in a row ${rules.misere ? "loses" : "wins"}.`;
}

export function Play(props: ScreenProps<"play">): JSX.Element | null {
  const { state, isShown, change, open, bringBack } = props;
  const { settings, start, moves, opponent, side, solve } = state;
  useAddress(props, playFields(state));
  useDrop(isShown, (files) => open("replay", { ...FROM_LINK.replay({}), files: sorted(files) }));
  const { game, verdict, problem } = useMemo(
    () => played(settings, start, moves),
    [settings, start, moves],
  );
  const [refused, setRefused] = useState<{ game?: Game; problem?: Problem }>({});
  const history = verdict?.history ?? [];
  const show = (cells: (Cell | null)[]): void => {
    if (verdict) change({ moves: cells.map((cell) => moveName(cell, verdict.rules)), solve: 0 });
  };

  const solver = opponent ? (side === "o" ? "x" : "o") : null;
  const job = useMemo(
    () => (verdict && opponent && verdict.turn === solver ? { verdict, level: opponent } : null),
    [verdict, opponent, solver],
  );
  const reply = useTask("choose", job);
  useEffect(() => {
    if (reply.result) show([...history, reply.result.cell]);
    // A result is for the position that is shown, and is played once.
  }, [reply.result]);
  const answer = useAnswer(reply.busy ? undefined : verdict, verdict?.turn ?? null, solve);
  if (!isShown) return null;

  function play([row, col]: Cell): void {
    if (!game || reply.busy || reply.result) return;
    const next = game.copy();
    try {
      if (next.rules.gravity) next.dropIn(col);
      else next.play(row, col);
      show(next.history);
    } catch (error) {
      if (!(error instanceof IllegalMoveError)) throw error;
      setRefused({
        game,
        problem: plainProblem(error.kind, `that move is refused: ${error.reason}`),
      });
    }
  }

  const restart = (changes: Partial<PlayState>): void =>
    open("play", {
      ...state,
      settings: only(settings, RULES),
      start: "",
      moves: [],
      solve: 0,
      ...changes,
    });
  // Who played a finished game cannot be changed.
  const setPlayers = (changes: Partial<PlayState>): void =>
    (verdict && !verdict.turn ? restart : change)(changes);
  const form: Form = {
    settings: only(settings, RULES),
    offered: RULES,
    change: (changes) => restart({ settings: { ...only(settings, RULES), ...changes } }),
  };
  /** Against the solver, it goes back to one's own turn. */
  const undone = game?.copy();
  while (undone?.undo() && undone.turn === solver);
  const canUndo = undone !== undefined && history.length > 0 && undone.turn !== solver;
  const mustPass = verdict?.turn && !reply.busy && game?.legalMoves().length === 0;
  const [failure, refusal] = [
    problem ?? reply.problem,
    refused.game === game ? refused.problem : undefined,
  ];
  const review = (): void => {
    const text = start || moves.includes("pass") ? JSON.stringify(game) : moves.join(" ");
    if (verdict) open("replay", FROM_LINK.replay({ ...settingsOf(verdict.rules), moves: text }));
  };
  return (
    <Screen
      headline={verdict && !refusal ? headline(verdict, solver) : undefined}
      remarks={verdict && [{ topic: "outcome", text: progress(verdict) }]}
      trouble={
        <>
          {refusal && <Notice problem={refusal} form={form} />}
          {failure && <Notice problem={failure} form={form} />}
        </>
      }
      board={
        verdict && (
          <>
            <Board position={{ ...verdict, last: history.at(-1), ...answer.marks }} onPick={play} />
            <div class="toolbar">
              <button aria-disabled={!canUndo} onClick={() => canUndo && show(undone.history)}>
                Undo
              </button>
              <button
                aria-disabled={!verdict.turn || reply.busy}
                onClick={() => verdict.turn && !reply.busy && change({ solve: USUAL_SECONDS })}
              >
                Hint
              </button>
              <button onClick={() => restart({})}>New game</button>
            </div>
          </>
        )
      }
      next={
        <>
          <div class="buttons centred">
            {mustPass && <button onClick={() => show([...history, null])}>Pass</button>}
            {history.length > 0 && <button onClick={review}>Review this game</button>}
            <BringBack noun="game" action={bringBack} />
          </div>
          <Busy task={reply}>The solver is thinking…</Busy>
          {job && !reply.busy && !reply.result && (
            <div class="busy">
              <span>The solver has stopped. Move for it, or</span>
              <button onClick={() => show(history)}>Let it think again</button>
            </div>
          )}
          <InForce form={form} />
        </>
      }
      input={
        <>
          <Select
            id="opponent"
            label="Against"
            value={opponent ?? ""}
            choices={OPPONENTS}
            pick={(name) =>
              setPlayers({ opponent: LEVELS.find((level) => level === name) ?? null })
            }
          />
          {solver && (
            <Select
              id="side"
              label="You play"
              value={side}
              choices={{ x: "X", o: "O" }}
              pick={(name) => setPlayers({ side: name === "o" ? "o" : "x" })}
            />
          )}
          <RuleControls form={form} rules={verdict?.rules} />
        </>
      }
      results={<Report answer={answer} ask={(solve) => change({ solve })} />}
      keep={
        <Keep
          link={{ use: "play", fields: playFields(state) }}
          picture={verdict}
          record={verdict}
        />
      }
    />
  );
}
