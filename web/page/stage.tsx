// The board with what is said of it. It always fits one screen, so the answer to what was just done is in view.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Cell, Rules } from "../package/index.js";
import { Bar, said, winningLineOf } from "./answer.js";
import { Board, within } from "./board.js";
import { markAt } from "./marks.js";
import { Stepper } from "./moves.js";
import type { Position } from "./position.js";
import { USUAL_SECONDS } from "./state.js";
import type { Study } from "./study.js";
import type { TaskName } from "./tasks.js";
import { backOnMain } from "./tree.js";
import { moveName, problemInWords } from "./words.js";
import { useTask, type Task } from "./workers.js";

/** On cells narrower than this a finger slips, so a tap only aims. */
const FINGER_PX = 28;
/** Quicker work than this is not mentioned, so that nothing flickers. */
const NOTICED_MS = 400;
const NUDGES: [name: string, arrow: string, down: number, right: number][] = [
  ["left", "←", 0, -1],
  ["up", "↑", -1, 0],
  ["down", "↓", 1, 0],
  ["right", "→", 0, 1],
];

/** Says what is going on and offers to stop it; and once it has stopped, to try again. */
export function Busy({
  task,
  children,
}: {
  task: Task<TaskName>;
  children: string;
}): JSX.Element | null {
  const [isDue, setDue] = useState(false);
  useEffect(() => {
    setDue(false);
    const timer = setTimeout(() => setDue(task.busy), NOTICED_MS);
    return () => clearTimeout(timer);
  }, [task.busy]);
  if (task.hasStopped) {
    return (
      <p class="busy">
        {task.problem ? problemInWords(task.problem) : "Cancelled."}{" "}
        <button onClick={task.retry}>Try again</button>
      </p>
    );
  }
  return task.busy && isDue ? (
    <p class="busy">
      {children} <button onClick={task.cancel}>Cancel</button>
    </p>
  ) : null;
}

export function Thinking({ task }: { task: Task<"choose"> }): JSX.Element {
  return (
    <Busy task={task}>
      {task.result
        ? "The solver is thinking for longer, so as not to guess…"
        : "The solver is thinking…"}
    </Busy>
  );
}

/** How the game that is shown has ended, in the package's words. */
export function useEnding({ verdict }: Study, isWanted: boolean): string | undefined {
  const hasEnded = isWanted && verdict && verdict.status !== "ongoing";
  return useTask(
    "words",
    useMemo(() => (hasEnded ? { verdict } : null), [verdict, hasEnded]),
  ).result;
}

function stepInWords({ verdict, at, line, isOnMain }: Study): string | undefined {
  if (!verdict) return undefined;
  if (at === 0) return "Before the first move.";
  const last = verdict.history.at(-1);
  const move = last
    ? `${markAt(verdict.board, last)} plays ${moveName(last, verdict.rules)}`
    : "a pass";
  return `${isOnMain ? "Move" : "Variation, move"} ${at} of ${line.length}: ${move}.`;
}

interface AimingProps {
  aim: Cell;
  rules: Rules;
  setAim: (cell?: Cell) => void;
  place: () => void;
}

function Aiming({ aim, rules, setAim, place }: AimingProps): JSX.Element {
  const rows = (rules.layers ?? 1) * rules.rows;
  return (
    <div class="aiming">
      {NUDGES.map(([name, arrow, down, right]) => (
        <button
          aria-label={`Aim ${name}`}
          onClick={() => setAim(within([aim[0] + down, aim[1] + right], rows, rules.cols))}
        >
          {arrow}
        </button>
      ))}
      <button onClick={place}>Place on {moveName(aim, rules)}</button>
      <button aria-label="Stop aiming" onClick={() => setAim()}>
        ×
      </button>
    </div>
  );
}

/** Asks the solver, or puts its answer away. To ask again takes up a search that had stopped. */
export function AskButton({
  study,
  label,
  onAsk,
}: {
  study: Study;
  label: string;
  onAsk?: () => void;
}): JSX.Element {
  const { view, verdict, answer, change } = study;
  const isOn = view.solve > 0 && !answer.hasStopped;
  function toggle(): void {
    if (isOn) return change({ solve: 0 });
    if (!verdict?.turn) return;
    change({ solve: USUAL_SECONDS });
    answer.retry();
    onAsk?.();
  }
  return (
    <button aria-disabled={!isOn && !verdict?.turn} onClick={toggle}>
      {isOn ? "Hide the answer" : label}
    </button>
  );
}

export interface StageProps {
  study: Study;
  position?: Position;
  /** What is said of the end of the main line. Elsewhere the stage says which move is shown. */
  headline?: string;
  /** What else is said, until the solver has more to say. */
  remark?: string;
  /** A question, or work that is going on. */
  children?: ComponentChildren;
  pick: (cell: Cell) => void;
  /** They stand in place of the steps while there are no moves. */
  tools?: ComponentChildren;
  actions: ComponentChildren;
}

function Status({ study, headline, remark, children }: StageProps): JSX.Element {
  const { answer, reply, refusal, isAtEnd, game, verdict, play } = study;
  const ending = useEnding(study, !isAtEnd);
  const forecast = said(answer.result, "forecast");
  const mustPass = verdict?.turn && game?.legalMoves().length === 0 && !study.isOnMain;
  return (
    <div class="status" role="status" tabIndex={0}>
      {(headline ?? !isAtEnd) && (
        <p class="headline">{isAtEnd || !game ? headline : stepInWords(study)}</p>
      )}
      {refusal ? (
        <p class="refusal">That move is refused: {refusal}.</p>
      ) : (
        <p class="remark">{ending ?? forecast ?? remark}</p>
      )}
      {children}
      <Thinking task={reply} />
      {(answer.hasStopped || !forecast) && <Busy task={answer}>Searching…</Busy>}
      {mustPass && <button onClick={() => play(null)}>Pass</button>}
    </div>
  );
}

export function Stage(props: StageProps): JSX.Element {
  const { study, position, pick, tools, actions } = props;
  const { answer, view, main, line, change, follow } = study;
  // An aim belongs to one position of one game.
  const owner = study.game ?? position?.board;
  const [aimed, setAimed] = useState<{ cell?: Cell; owner: unknown }>();
  const aim = aimed?.owner === owner ? aimed?.cell : undefined;
  const setAim = (cell?: Cell): void => setAimed({ cell, owner });
  function choose(cell: Cell, width = Infinity): void {
    const needsAim = width < FINGER_PX && !position?.rules.gravity && aim?.join() !== cell.join();
    setAim(needsAim ? cell : undefined);
    if (!needsAim) pick(cell);
  }
  const win = winningLineOf(study);
  const steps =
    line.length > 0 || !tools ? <Stepper at={study.at} count={line.length} go={study.go} /> : tools;
  return (
    <section class="stage" aria-label="Position">
      <Status {...props} />
      <div class="frame">
        {position && <Board position={{ ...position, aim }} choose={choose} />}
      </div>
      <Bar chance={answer.result?.analysis.chance} />
      {aim && position ? (
        <Aiming aim={aim} rules={position.rules} setAim={setAim} place={() => choose(aim)} />
      ) : (
        steps
      )}
      <div class="actions">
        {actions}
        {view.tree.chosen > 0 ? (
          <button onClick={() => change({ tree: backOnMain(main, view.tree) })}>
            Leave the variation
          </button>
        ) : (
          <button
            aria-label="Show the winning line"
            aria-disabled={!win}
            onClick={() => win && follow(win)}
          >
            Winning line
          </button>
        )}
      </div>
    </section>
  );
}
