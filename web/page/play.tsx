import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Cell, Game, Rules } from "../package/index.js";
import { RuleControls, Select, type Form } from "./controls.js";
import type { ScreenProps } from "./desk.js";
import { headlineOf, matchOf, progressOf, solverOf, undoneLength } from "./match.js";
import { MoveList } from "./moves.js";
import { Notice } from "./notice.js";
import { questionOf } from "./questions.js";
import { sorted } from "./reading.js";
import { settingsOf } from "./rules.js";
import { BringBack, Screen, useAddress, useDrop } from "./screen.js";
import { cleared, only, RULES } from "./settings.js";
import { AskButton, Busy, Thinking, useEnding } from "./stage.js";
import { FROM_FIELDS, LEVELS, playFields, type PlayState } from "./state.js";
import { useStudy } from "./study.js";
import { BARE } from "./tree.js";
import { counted, moveName } from "./words.js";
import { useTask, type Task } from "./workers.js";

const OPPONENTS = {
  "": "A friend",
  easy: "The solver, easy",
  medium: "The solver, medium",
  hard: "The solver, hard",
  perfect: "The solver, at its best",
};
const PUZZLE_LENGTHS = [1, 2, 3];

type Props = ScreenProps<"play">;

function restart({ state, open }: Props, changes: Partial<PlayState> = {}): void {
  const settings = only(state.settings, RULES);
  open("play", {
    ...state,
    settings,
    start: "",
    moves: [],
    puzzle: 0,
    tree: BARE,
    solve: 0,
    ...changes,
  });
}

/** Gives the search for a puzzle, and a function that begins one. It is dropped if the game changes meanwhile. */
function usePuzzle(props: Props, game?: Game): [Task<"puzzle">, (winIn: number) => void] {
  const [asked, setAsked] = useState<{ game?: Game; job: { rules?: Rules; winIn: number } }>();
  const job = asked && asked.game === game ? asked.job : null;
  const task = useTask("puzzle", job);
  useLayoutEffect(() => {
    if (!task.result?.turn || !job) return;
    const { board: start, turn } = task.result;
    const settings = { ...only(props.state.settings, RULES), turn };
    restart(props, { settings, start, side: turn, opponent: "perfect", puzzle: job.winIn });
  }, [task.result]);
  return [task, (winIn) => game && setAsked({ game, job: { rules: game.rules, winIn } })];
}

function Players({ props, isOver }: { props: Props; isOver: boolean }): JSX.Element {
  const { opponent, side, puzzle } = props.state;
  // Who played a finished game, or is to solve a puzzle, cannot be changed.
  const set = (changes: Partial<PlayState>): void =>
    isOver || puzzle ? restart(props, changes) : props.change(changes);
  return (
    <>
      <Select
        id="opponent"
        label="Against"
        value={opponent ?? ""}
        choices={OPPONENTS}
        pick={(name) => set({ opponent: LEVELS.find((level) => level === name) ?? null })}
      />
      {opponent && (
        <Select
          id="side"
          label="You play"
          value={side}
          choices={{ x: "X", o: "O" }}
          pick={(name) => set({ side: name === "o" ? "o" : "x" })}
        />
      )}
    </>
  );
}

function Puzzles({ ask }: { ask: (winIn: number) => void }): JSX.Element {
  return (
    <div>
      <h2>Puzzles</h2>
      <div class="buttons">
        {PUZZLE_LENGTHS.map((moves) => (
          <button aria-label={`Win in ${counted(moves, "move")}`} onClick={() => ask(moves)}>
            Win in {moves}
          </button>
        ))}
      </div>
    </div>
  );
}

function review({ state, open }: Props, game: Game): void {
  const isPlain = !state.start && !state.moves.includes("pass");
  const moves = isPlain
    ? state.moves.slice(0, game.history.length).join(" ")
    : JSON.stringify(game);
  const settings = settingsOf(game.rules);
  // The rule that was played is no assumption.
  const rule = settings.game ? undefined : game.rules.rule;
  open("replay", FROM_FIELDS.replay({ ...settings, rule, moves }));
}

export function Play(props: Props): JSX.Element | null {
  const { state, isShown, change, open, bringBack } = props;
  const { settings, start, moves, opponent, puzzle } = state;
  useAddress(props, playFields(state));
  useDrop(isShown, (files) => open("replay", { ...FROM_FIELDS.replay({}), files: sorted(files) }));
  const { game, problem } = useMemo(() => matchOf(state), [settings, start, moves]);
  const stored = useMemo(() => game?.toJSON(), [game]);
  const verdict = useMemo(() => game?.verdict(), [game]);
  const study = useStudy(stored, state, change);
  const ending = useEnding(study, study.isAtEnd);
  const [puzzling, askPuzzle] = usePuzzle(props, game);

  const solver = solverOf(state);
  const isSolversTurn = solver !== null && verdict?.turn === solver;
  const job = useMemo(
    () => (stored && opponent && isSolversTurn ? { stored, level: opponent } : null),
    [stored, opponent, isSolversTurn],
  );
  const reply = useTask("choose", job);
  function setMoves(next: string[]): void {
    const variations = state.tree.variations.filter(({ from }) => from <= next.length);
    change({ moves: next, solve: 0, tree: { ...BARE, variations } });
  }
  const add = (move: string): void => setMoves([...study.main, move]);
  useLayoutEffect(() => {
    if (game && reply.result?.cell !== undefined) add(moveName(reply.result.cell, game.rules));
  }, [reply.result]);
  if (!isShown) return null;

  const isLive = study.isAtEnd && state.tree.chosen === 0;
  const pick = (cell: Cell | null): void => {
    if (!isLive) study.play(cell);
    else if (!isSolversTurn || reply.hasStopped) study.play(cell, add);
  };
  const rules = only(settings, RULES);
  const form: Form = {
    settings: rules,
    offered: RULES,
    change: (changes) => restart(props, { settings: { ...rules, ...changes } }),
  };
  const question = problem && questionOf(problem, form);
  const undone = game ? undoneLength(game, solver) : null;
  const mustPass = isLive && verdict?.turn && !isSolversTurn && game?.legalMoves().length === 0;
  return (
    <Screen
      study={study}
      headline={verdict && headlineOf(verdict, state)}
      remark={verdict && study.isAtEnd ? (ending ?? progressOf(verdict)) : undefined}
      pick={pick}
      actions={
        <>
          <button
            aria-disabled={undone === null}
            onClick={() => undone !== null && setMoves(study.main.slice(0, undone))}
          >
            Undo
          </button>
          <AskButton study={study} label="Hint" />

          {puzzle ? (
            <button onClick={() => askPuzzle(puzzle)}>Next puzzle</button>
          ) : (
            <button onClick={() => restart(props)}>New game</button>
          )}
        </>
      }
      results={
        <div>
          <MoveList study={study} />
          <div class="buttons">
            {game && study.main.length > 0 && (
              <button onClick={() => review(props, game)}>Review this game</button>
            )}
            {puzzle > 0 && <button onClick={() => restart(props)}>New game</button>}
            <BringBack noun="game" action={bringBack} />
          </div>
        </div>
      }
      input={
        <>
          <Players props={props} isOver={Boolean(verdict && !verdict.turn)} />
          <RuleControls form={form} rules={verdict?.rules} />
          <Puzzles ask={askPuzzle} />
        </>
      }
      link={{ use: "play", fields: playFields(state) }}
      record={verdict}
    >
      {question && (
        <Notice
          question={
            game
              ? question
              : {
                  ...question,
                  answers: [
                    ...question.answers,
                    { label: "Clear the settings", changes: cleared(RULES) },
                  ],
                }
          }
          form={form}
          isProblem
        />
      )}
      <Thinking task={reply} />
      <Busy task={puzzling}>Looking for a puzzle…</Busy>
      {mustPass && <button onClick={() => pick(null)}>Pass</button>}
    </Screen>
  );
}
