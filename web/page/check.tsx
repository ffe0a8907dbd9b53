import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { check, type Cell, type Problem, type Verdict } from "../package/index.js";
import { Report, useAnswer, USUAL_SECONDS } from "./answer.js";
import { Board } from "./board.js";
import { InForce, reveal, RuleControls, type Form } from "./controls.js";
import { Keep } from "./keep.js";
import { EntryList } from "./lists.js";
import { countOf, landing, markAt, withMark } from "./marks.js";
import { Notes, Notice } from "./notice.js";
import { problemOf } from "./problems.js";
import { sorted, useReading } from "./reading.js";
import { BringBack, Busy, Screen, useAddress, useDrop, type ScreenProps } from "./screen.js";
import { FOR_BOARDS, newGame, only, readOptions, RULES, type Settings } from "./settings.js";
import { SourceControls } from "./source.js";
import { checkFields, FROM_LINK, positionSettings, type CheckState } from "./state.js";

const NEXT_MARK: Partial<Record<string, string>> = { ".": "X", X: "O", O: "." };

function emptyBoard(settings: Settings): { board?: string; problem?: Problem } {
  try {
    return { board: newGame({ ...only(settings, RULES), first: undefined }).board };
  } catch (error) {
    return { problem: problemOf(error) };
  }
}

/** The state with the verdict's board alone, in canonical text, under the rules that its record may have stated. */
function restated(state: CheckState, verdict: Verdict): CheckState {
  const [whole, chosen] = [positionSettings(verdict), only(state.settings, RULES)];
  let isImplied = false;
  try {
    isImplied =
      JSON.stringify(check(verdict.board, { ...readOptions(chosen), onNote: () => {} }).rules) ===
      JSON.stringify(verdict.rules);
  } catch {
    // Then the rules must be stated.
  }
  const settings = {
    ...(isImplied ? chosen : whole),
    turn: state.settings.turn || whole.turn,
    "next-board": whole["next-board"],
  };
  return { ...state, settings, text: verdict.board, files: null, index: 0 };
}

/** Under gravity a click drops the next player's disc, or takes away the top one. Otherwise it changes a mark. */
function clicked(board: string, { rules }: Verdict, cell: Cell): string {
  const mark = markAt(board, cell);
  if (!rules.gravity) return withMark(board, cell, NEXT_MARK[mark] ?? ".");
  if (mark !== "." && markAt(board, [cell[0] - 1, cell[1]]) === ".")
    return withMark(board, cell, ".");
  const [first, second] = rules.first === "o" ? ["O", "X"] : ["X", "O"];
  const lowest = landing(board, cell[1]);
  return lowest
    ? withMark(board, lowest, countOf(board, first) > countOf(board, second) ? second : first)
    : board;
}

export function Check(props: ScreenProps<"check">): JSX.Element | null {
  const { state, isShown, change, open, bringBack } = props;
  const { settings, text, files, isDrawn, solve } = state;
  const isBlank = !files && !text.trim();
  const empty = useMemo(() => (isBlank ? emptyBoard(settings) : {}), [isBlank, settings]);
  const rules = useMemo(() => only(settings, RULES), [settings]);
  const reading = useReading(
    "board",
    isBlank ? { ...state, settings: rules, text: empty.board ?? "" } : state,
  );
  const { verdict, sentences: [outcome, ...remarks] = [] } = reading.judged ?? {};
  const problem = empty.problem ?? reading.problem;
  const mover =
    settings.turn === "x" || settings.turn === "o"
      ? settings.turn
      : (verdict?.details?.to_move ?? verdict?.turn ?? null);
  const answer = useAnswer(verdict, mover, solve);
  const shown = useMemo(() => {
    if (!reading.isLong) return state;
    return verdict ? restated(state, verdict) : { ...state, text: "" };
  }, [reading.isLong, state, verdict]);
  useAddress(props, checkFields(shown));

  /** What was set for one input is not carried over to the next. */
  const fresh = (source: Partial<CheckState>): void =>
    open("check", { ...FROM_LINK.check(isBlank ? settings : rules), ...source });
  const openFiles = (chosen: File[]): void => fresh({ files: sorted(chosen) });
  useDrop(isShown, openFiles);
  if (!isShown) return null;

  const form: Form = {
    settings,
    offered: FOR_BOARDS,
    change(changes) {
      const next = { ...settings, ...changes };
      const board = isDrawn ? emptyBoard(next).board : undefined;
      // Clicked marks give way to another size.
      if (board === undefined || board === text.replace(/[XO]/g, ".")) change({ settings: next });
      else open("check", FROM_LINK.check(next));
    },
  };
  const elsewhere = {
    name: "replay",
    go: () => open("replay", { ...FROM_LINK.replay({ ...rules, first: undefined }), text, files }),
  } as const;

  function pick(cell: Cell): void {
    if (!verdict || (reading.task.busy && !isDrawn)) return;
    // The text that clicks made may be ahead of the verdict.
    const base = isDrawn ? state : restated(state, verdict);
    const next = {
      ...base,
      settings: { ...base.settings, "next-board": undefined },
      text: clicked(base.text, verdict, cell),
      isDrawn: true,
    };
    if (isDrawn || base.text === text) change(next);
    else open("check", next);
  }

  function playOn(): void {
    if (!verdict || !mover) return;
    const first = verdict.rules.first === "either" ? "x" : verdict.rules.first;
    const own = positionSettings({ ...verdict, rules: { ...verdict.rules, first } });
    open("play", FROM_LINK.play({ ...own, turn: mover, start: verdict.board }));
  }

  const isOpen = verdict?.status === "ongoing";
  const lacksBoard = isOpen && verdict.next_board === null;
  const canGoOn = isOpen && mover !== null && !lacksBoard;
  const advice = verdict?.rules.gravity
    ? "Choose a column to drop a disc, or the top disc to take it away."
    : "Choose a cell to make it X, O or empty.";
  return (
    <Screen
      headline={outcome?.text}
      remarks={remarks}
      trouble={problem && <Notice problem={problem} form={form} elsewhere={elsewhere} />}
      board={
        <>
          {verdict && (
            <Board
              position={{ ...verdict, ...answer.marks }}
              onPick={pick}
              advice={advice}
              repeats={!verdict.rules.gravity}
            />
          )}
          <Busy task={reading.task}>Reading…</Busy>
        </>
      }
      next={<InForce form={form} />}
      keep={<Keep link={{ use: "check", fields: checkFields(shown) }} picture={verdict} />}
      input={
        <>
          <SourceControls
            source={state}
            label="Paste a board, in any spelling"
            example={"X | O | X\n. | X | O\nO | . | X"}
            wraps={false}
            type={(text, replaces) =>
              replaces ? fresh({ text }) : change({ text, index: 0, isDrawn: false })
            }
            openFiles={openFiles}
          >
            <button onClick={() => open("check", FROM_LINK.check(rules))}>Clear</button>
            <BringBack noun="board" action={bringBack} />
          </SourceControls>
          <RuleControls form={form} automatic="Go by the shape" rules={verdict?.rules} />
        </>
      }
      results={
        <>
          <Notes notes={reading.notes} form={form} elsewhere={elsewhere} />
          <div>
            <div class="buttons">
              <button
                aria-disabled={!canGoOn && solve === 0}
                onClick={() => change({ solve: solve > 0 || !canGoOn ? 0 : USUAL_SECONDS })}
              >
                {solve > 0 ? "Hide the answer" : "Who will win?"}
              </button>
              <button aria-disabled={!canGoOn} onClick={() => canGoOn && playOn()}>
                Play from here
              </button>
            </div>
            {isOpen && !mover && (
              <div class="note">
                <p>The counts do not say who moves.</p>
                <div class="buttons">
                  {["x", "o"].map((turn) => (
                    <button onClick={() => form.change({ turn })}>
                      {turn.toUpperCase()} moves
                    </button>
                  ))}
                </div>
              </div>
            )}
            {lacksBoard && (
              <button onClick={() => reveal("next-board")}>Say which small board is next</button>
            )}
            <Report answer={answer} ask={(solve) => change({ solve })} />
          </div>
          <EntryList reading={reading} noun="board" select={(index) => change({ index })} />
        </>
      }
    />
  );
}
