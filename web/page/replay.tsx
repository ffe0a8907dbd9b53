import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { ReviewedMove } from "../package/solve.js";
import { Board } from "./board.js";
import { Choice, GameChoice, MoreSettings, Paste, Words, type Form } from "./controls.js";
import type { Position } from "./drawing.js";
import { Keep } from "./keep.js";
import { MOST_LINKED_CHARACTERS } from "./limits.js";
import { formatLink, type Fields } from "./link.js";
import { EntryList, Standings } from "./lists.js";
import { MoveList, Stepper } from "./moves.js";
import { Notice } from "./notice.js";
import { Busy, Screen, useForm, useShare, type UseProps } from "./screen.js";
import { newGame, replayOptions } from "./settings.js";
import type { Judged } from "./tasks.js";
import { useEntries } from "./use-entries.js";
import { useTask } from "./use-task.js";
import { counted, mistakeInWords, moveName, problemInWords } from "./words.js";

const SECONDS_A_MOVE = { first: 0.1, longer: 3 };
const EXAMPLE: Fields = { game: "connect4", moves: "4 4 5 3 5 5 3 4 6 6 4 7 3 2 6 3 2 6" };

/** The board after `at` moves, which is the last one without the later marks. */
function positionAt(verdict: Judged, at: number): Position {
  const { rules, history = [] } = verdict;
  const last = history[at - 1];
  if (at === history.length) return { ...verdict, last };
  const marks = [...verdict.board];
  for (const cell of history.slice(at)) if (cell) marks[cell[0] * (rules.cols + 1) + cell[1]] = ".";
  return { rules, board: marks.join(""), last };
}

function stepInWords({ rules, board, last = null }: Position, at: number, count: number): string {
  if (at === 0) return "Before the first move.";
  const move = last
    ? `${board[last[0] * (rules.cols + 1) + last[1]]} plays ${moveName(last, rules)}`
    : "a pass";
  return `Move ${at} of ${count}: ${move}.`;
}

function reviewInWords(review: ReviewedMove[]): string {
  const blunders = review.filter((move) => move.blunder).length;
  const oversights = review.filter((move) => move.missed && !move.blunder).length;
  const unproven = review.filter((move) => move.blunder === null).length;
  return [
    blunders > 0 ? `${counted(blunders, "blunder")}, marked “??”.` : "No blunder was found.",
    oversights > 0
      ? `${counted(oversights, "other move")} missed a win or a block, marked “?”.`
      : "",
    unproven > 0 ? `${counted(unproven, "move")} could not be judged in the time.` : "",
  ].join(" ");
}

function emptyPosition(fields: Fields): Position | undefined {
  try {
    const { rules, board } = newGame(fields);
    return { rules, board };
  } catch {
    // The rules are reported once there is a game to read with them.
    return undefined;
  }
}

export function Replay({ initial, onShare }: UseProps): JSX.Element {
  const { fields, change } = useForm(initial);
  const [files, setFiles] = useState<File[] | null>(null);
  const form: Form = {
    fields,
    change(changes) {
      if ("moves" in changes) setFiles(null);
      change({ ...changes, at: undefined });
    },
  };
  const open = (chosen: FileList | null | undefined): void => {
    if (!chosen?.length) return;
    setFiles(
      [...chosen].sort((one, other) => one.name.localeCompare(other.name, "en", { numeric: true })),
    );
    change({ moves: undefined, at: undefined });
  };

  const input = files ?? (fields.moves?.trim() ? fields.moves : null);
  const reading = useEntries("game", input, replayOptions(fields));
  const { verdict, problem } = reading;
  const history = verdict?.history ?? [];
  const at = Math.min(/^\d+$/.test(fields.at ?? "") ? Number(fields.at) : Infinity, history.length);
  const go = (to: number): void => change({ at: to === history.length ? undefined : `${to}` });
  const select = (index: number): void => {
    reading.select(index);
    change({ at: undefined });
  };

  const [again, setAgain] = useState<{ verdict: Judged; time: number } | null>(null);
  const first = useMemo(
    () => (verdict ? { verdict, time: SECONDS_A_MOVE.first } : null),
    [verdict],
  );
  const review = useTask("review", again?.verdict === verdict ? again : first);
  const reviewed = review.latest?.job.verdict === verdict ? review.latest?.result : undefined;
  const move = reviewed?.[at - 1];
  const mistake = verdict && move ? mistakeInWords(move, verdict.rules) : null;
  const isSettled = reviewed?.every((move) => move.blunder !== null);

  const isLong =
    files !== null ||
    reading.entries.length > 1 ||
    (fields.moves?.length ?? 0) > MOST_LINKED_CHARACTERS;
  const shared = isLong ? { moves: verdict?.sgf ?? undefined, at: fields.at } : fields;
  useShare(onShare, shared);

  const position = verdict
    ? positionAt(verdict, at)
    : input === null
      ? emptyPosition(fields)
      : undefined;
  const step = position && at < history.length ? [stepInWords(position, at, history.length)] : null;
  const [headline, ...details] = step ?? verdict?.sentences ?? [];
  return (
    <Screen
      sentences={
        input === null
          ? ["Paste a game, or open its file."]
          : [headline ?? "", mistake ?? "", ...details].filter(Boolean)
      }
      trouble={problem && <Notice problem={problem} form={form} />}
      board={
        <>
          {position && (
            <Board
              position={{
                ...position,
                mistaken: mistake !== null,
                best: move?.blunder ? move.best : null,
              }}
            />
          )}
          {verdict && <Stepper at={at} go={go} count={history.length} />}
          <Busy task={reading.task}>Reading…</Busy>
        </>
      }
      keep={
        <Keep
          link={{ use: "replay", fields: shared }}
          verdict={verdict}
          at={step ? at : undefined}
        />
      }
      input={
        <>
          <Paste
            form={form}
            field="moves"
            label="Paste moves, SGF or PSQ"
            example="b2 a1 c3 a3 a2"
          />
          <div class="buttons">
            <label class="button">
              Open files…
              <input
                type="file"
                multiple
                class="unseen"
                onChange={({ currentTarget }) => {
                  open(currentTarget.files);
                  // So that the same file can be opened again.
                  currentTarget.value = "";
                }}
              />
            </label>
            {input === null && (
              <a class="button" href={formatLink({ use: "replay", fields: EXAMPLE })}>
                Show an example
              </a>
            )}
          </div>
          <GameChoice form={form} automatic="Go by the record" rules={verdict?.rules} />
          <MoreSettings form={form}>
            <Choice
              form={form}
              field="base"
              label="Numbers start from"
              choices={{ "": "As is usual", 0: "0", 1: "1" }}
            />
            <Choice
              form={form}
              field="skip-i"
              label="Column letters"
              choices={{ "": "Include i", 1: "Leave out i, as in Go" }}
            />
            <Words form={form} field="columns" label="Column or key to read" example="moves" />
          </MoreSettings>
          <EntryList reading={{ ...reading, select }} noun="game" />
        </>
      }
      results={
        <>
          {reading.notes.slice(0, 10).map((note) => (
            <Notice problem={note} form={form} note />
          ))}
          {reading.notes.length > 10 && (
            <p class="quiet">And {counted(reading.notes.length - 10, "more note")}.</p>
          )}
          {verdict && history.length > 0 && (
            <div>
              <h2>Moves</h2>
              <MoveList at={at} go={go} history={history} rules={verdict.rules} review={reviewed} />
              <p class="quiet" role="status">
                {review.busy
                  ? "Looking for blunders…"
                  : review.problem
                    ? problemInWords(review.problem)
                    : reviewed && reviewInWords(reviewed)}
              </p>
              {review.busy && (
                <progress aria-label="Moves judged" max={history.length} value={review.steps} />
              )}
              {!isSettled && (
                <div class="buttons">
                  <button
                    onClick={
                      review.busy
                        ? review.cancel
                        : () =>
                            setAgain({
                              verdict,
                              time: SECONDS_A_MOVE[reviewed ? "longer" : "first"],
                            })
                    }
                  >
                    {review.busy
                      ? "Cancel the search"
                      : reviewed
                        ? "Search longer"
                        : "Look for blunders"}
                  </button>
                </div>
              )}
            </div>
          )}
          <Standings rows={reading.standings} />
        </>
      }
    />
  );
}
