import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import {
  check,
  InputError,
  type Cell,
  type Player,
  type Problem,
  type Verdict,
} from "../package/index.js";
import { useAnalysis } from "./analysis.js";
import { Board } from "./board.js";
import { Choice, GameChoice, MoreSettings, NO_SIZE, Paste, Words, type Form } from "./controls.js";
import { Keep } from "./keep.js";
import { MOST_LINKED_CHARACTERS } from "./limits.js";
import type { Fields } from "./link.js";
import { EntryList } from "./lists.js";
import { Notice } from "./notice.js";
import { problemOf } from "./problem.js";
import { Busy, Screen, useForm, useShare, type UseProps } from "./screen.js";
import { checkOptions, newGame, ruleFields, ruleOptions } from "./settings.js";
import { useEntries } from "./use-entries.js";

const ORDERS = {
  "": "Rows, from the top",
  "rows-up": "Rows, from the bottom",
  "columns-up": "Columns, from the bottom",
};
const NEXT_MARK: Partial<Record<string, string>> = { ".": "X", X: "O", O: "." };

function emptyBoard(fields: Fields): { board?: string; problem?: Problem } {
  try {
    return { board: newGame({ ...fields, first: undefined }).board };
  } catch (error) {
    return { problem: problemOf(error) };
  }
}

/** The fields for a verdict's board in canonical text, with the rules that its record may have stated. */
function restated({ board, rules }: Verdict, fields: Fields): Fields {
  const plain = { ...fields, board, cells: undefined, order: undefined, columns: undefined };
  try {
    const implied = check(board, { rules: ruleOptions(fields), onNote: () => {} }).rules;
    if (JSON.stringify(implied) === JSON.stringify(rules)) return plain;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  return { ...plain, ...NO_SIZE, rule: undefined, first: undefined, ...ruleFields(rules) };
}

export function Check({ initial, onShare }: UseProps): JSX.Element {
  const { fields, change } = useForm(initial);
  /** The board that clicks made. It may be ahead of the verdict. */
  const clicked = useRef<string | null>(null);
  const isClicked = clicked.current === fields.board;
  const form: Form = {
    fields,
    change(changes) {
      // Clicked marks give way to another size, but a paste is never thrown away.
      const board =
        isClicked && !("board" in changes)
          ? emptyBoard({ ...fields, ...changes }).board
          : undefined;
      const isResized = board !== undefined && board !== fields.board?.replace(/[XO]/g, ".");
      change(isResized ? { ...changes, board: undefined } : changes);
    },
  };

  const text = fields.board?.trim() ? fields.board : null;
  const empty = useMemo(() => (text === null ? emptyBoard(fields) : {}), [fields]);
  const options = text === null ? { rules: ruleOptions(fields) } : checkOptions(fields);
  const reading = useEntries("board", text ?? empty.board ?? null, options);
  const { verdict } = reading;
  const problem = empty.problem ?? reading.problem;
  const mover =
    (["x", "o"] as Player[]).find((player) => player === fields.turn) ?? verdict?.mover ?? null;
  const analysis = useAnalysis("Who will win?", verdict, mover);

  const isLong = reading.entries.length > 1 || (text?.length ?? 0) > MOST_LINKED_CHARACTERS;
  const shared = useMemo(() => {
    if (!isLong) return fields;
    return verdict ? restated(verdict, fields) : { ...fields, board: undefined };
  }, [verdict, fields]);
  useShare(onShare, shared);

  function cycle([row, col]: Cell): void {
    if (!verdict || (reading.task.busy && !isClicked)) return;
    const base = isClicked ? fields : restated(verdict, fields);
    const marks = [...(base.board ?? "")];
    const index = row * (verdict.rules.cols + 1) + col;
    marks[index] = NEXT_MARK[marks[index] ?? ""] ?? ".";
    clicked.current = marks.join("");
    change({ ...base, board: clicked.current });
  }

  return (
    <Screen
      sentences={verdict?.sentences ?? []}
      trouble={problem && <Notice problem={problem} form={form} />}
      board={
        <>
          {verdict && (
            <Board
              position={{ ...verdict, ...analysis.marks }}
              onPick={cycle}
              advice="Choose a cell to make it X, O or empty."
            />
          )}
          <Busy task={reading.task}>Reading…</Busy>
        </>
      }
      keep={<Keep link={{ use: "check", fields: shared }} verdict={verdict} />}
      input={
        <>
          <Paste
            form={form}
            field="board"
            label="Paste a board, in any spelling"
            example={"X | O | X\n. | X | O\nO | . | X"}
          />
          <div class="buttons">
            <button onClick={() => change({ board: undefined })}>Clear</button>
          </div>
          <GameChoice form={form} automatic="Go by the shape" rules={verdict?.rules} />
          <MoreSettings form={form} either>
            <Choice
              form={form}
              field="turn"
              label="Who moves, for the solver"
              choices={{ "": "Go by the counts", x: "X", o: "O" }}
            />
            <Words form={form} field="cells" label="Marks for empty, X and O" example="0,1,-1" />
            <Choice form={form} field="order" label="Order of the cells" choices={ORDERS} />
            <Words
              form={form}
              field="columns"
              label="Column or key to read"
              example="board, or 2-10"
            />
          </MoreSettings>
        </>
      }
      results={
        <>
          {reading.notes.map((note) => (
            <Notice problem={note} form={form} note />
          ))}
          <div>
            {analysis.button}
            {verdict?.status === "ongoing" && !mover && (
              <div class="note">
                <p>The counts do not say who moves.</p>
                <div class="buttons">
                  {["x", "o"].map((turn) => (
                    <button onClick={() => change({ turn })}>{turn.toUpperCase()} moves</button>
                  ))}
                </div>
              </div>
            )}
            {analysis.report}
          </div>
          <EntryList reading={reading} noun="board" />
        </>
      }
    />
  );
}
