import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { check, type Cell, type StoredGame, type Verdict } from "../package/index.js";
import { RuleControls, type Form } from "./controls.js";
import type { ScreenProps } from "./desk.js";
import { EntryList } from "./lists.js";
import { doubtsOf } from "./notice.js";
import { problemOf } from "./problems.js";
import { sorted, useReading, type Reading } from "./reading.js";
import { emptyGame, newGame, positionSettings } from "./rules.js";
import { BringBack, Screen, showStage, useAddress, useDrop } from "./screen.js";
import {
  cleared,
  FOR_BOARDS,
  only,
  readOptions,
  RULES,
  turnOf,
  type Settings,
} from "./settings.js";
import { tapped, Tools } from "./setup.js";
import { SourceControls } from "./source.js";
import { AskButton, Busy } from "./stage.js";
import { checkFields, FROM_FIELDS, stateOfGame, type CheckState } from "./state.js";
import { useStudy } from "./study.js";
import { BARE } from "./tree.js";

/** The empty board needs no reader, which keeps the first load light. */
function readBlank(settings: Settings): Pick<Reading, "judged" | "problem"> {
  try {
    turnOf(settings);
    const { rules, board } = emptyGame(settings);
    const first = settings.first as typeof rules.first | undefined;
    return {
      judged: {
        verdict: check(board, { rules: { ...rules, first }, onNote: () => {} }),
        sentences: [],
      },
    };
  } catch (error) {
    return { problem: problemOf(error) };
  }
}

/** The state with the verdict's board alone, in canonical text, under the rules that its record may have stated. */
function restated(state: CheckState, verdict: Verdict): CheckState {
  const whole = positionSettings(verdict);
  const chosen = only(state.settings, RULES);
  let isImplied = false;
  try {
    const implied = check(verdict.board, { ...readOptions(chosen), onNote: () => {} });
    isImplied = JSON.stringify(implied.rules) === JSON.stringify(verdict.rules);
  } catch {
    // Then the rules must be stated.
  }
  const place = { turn: state.settings.turn || whole.turn, "next-board": whole["next-board"] };
  const settings = { ...(isImplied ? chosen : whole), ...place };
  return { ...state, settings, text: verdict.board, files: null, index: 0 };
}

/** The game that goes on from a board, unless its k, its mover or its next small board is unknown. */
function gameFrom(verdict: Verdict | undefined, named: string | undefined): StoredGame | undefined {
  const turn = named || (verdict?.details?.to_move ?? verdict?.turn);
  if (
    verdict?.status !== "ongoing" ||
    !turn ||
    verdict.next_board === null ||
    verdict.details?.k_is_guessed
  ) {
    return undefined;
  }
  const first = verdict.rules.first === "either" ? "x" : verdict.rules.first;
  const settings = positionSettings({ ...verdict, rules: { ...verdict.rules, first } });
  return newGame({ ...settings, turn }, verdict.board).toJSON();
}

function Input({
  props,
  reading,
  form,
  fresh,
}: {
  props: ScreenProps<"check">;
  reading: Reading;
  form: Form;
  fresh: (source: Partial<CheckState>) => void;
}): JSX.Element {
  const { state, change, bringBack } = props;
  const verdict = reading.judged?.verdict;
  return (
    <>
      <SourceControls
        source={state}
        label="Paste a board, in any spelling"
        example={"X | O | X\n. | X | O\nO | . | X"}
        wraps={false}
        type={(text, replaces) =>
          replaces ? fresh({ text }) : change({ text, index: 0, isDrawn: false, tree: BARE })
        }
        openFiles={(files) => fresh({ files: sorted(files) })}
      >
        <button onClick={() => fresh({})}>Clear</button>
        <BringBack noun="board" action={bringBack} />
      </SourceControls>
      <EntryList reading={reading} noun="board" select={(index) => change({ index, tree: BARE })} />
      <RuleControls
        form={form}
        automatic="Go by the shape"
        rules={verdict?.rules}
        isGuess={verdict?.details?.k_is_guessed}
      />
    </>
  );
}

export function Check(props: ScreenProps<"check">): JSX.Element | null {
  const { state, isShown, change, open } = props;
  const { settings, text, files, isDrawn } = state;
  const isBlank = !files && !text.trim();
  const blank = useMemo(() => (isBlank ? readBlank(settings) : {}), [isBlank, settings]);
  const read = useReading("board", state);
  // The first tap must not take the board away while the reader loads.
  const waiting = useMemo(
    () => (isDrawn && !read.judged && !read.problem ? readBlank(settings) : {}),
    [isDrawn, read.judged, read.problem, settings],
  );
  const reading: Reading = { ...read, ...waiting, ...blank };
  const { verdict, sentences: [outcome, ...remarks] = [] } = reading.judged ?? {};
  const stored = useMemo(() => gameFrom(verdict, settings.turn), [verdict, settings.turn]);
  const study = useStudy(stored, state, change, verdict);
  const tool = state.tool === "move" && !stored ? "turns" : state.tool;
  const linked = reading.isLong
    ? verdict
      ? restated(state, verdict)
      : { ...state, text: "" }
    : state;
  useAddress(props, checkFields(linked));

  const rules = only(settings, RULES);
  /** What was set for one input is not carried over to the next. */
  function fresh(source: Partial<CheckState>): void {
    open("check", { ...FROM_FIELDS.check(isBlank ? settings : rules), ...source });
    showStage();
  }
  useDrop(isShown, (dropped) => fresh({ files: sorted(dropped) }));
  if (!isShown) return null;

  function setUp(cell: Cell): void {
    if (!verdict || (read.task.busy && !isDrawn)) return;
    // The text that taps made may be ahead of the verdict.
    const base = isDrawn ? state : restated(state, verdict);
    const drawn = tapped(base.text, verdict.rules, cell, tool);
    // Who moves, and where, was said of another board.
    const next = {
      ...base,
      settings: { ...base.settings, ...cleared(["turn", "next-board"]) },
      text: drawn,
      isDrawn: true,
      tree: BARE,
    };
    if ((isDrawn || base.text === text) && state.tree.variations.length === 0) change(next);
    else open("check", next);
  }

  const form: Form = {
    settings,
    offered: FOR_BOARDS,
    change: (changes) => change({ settings: { ...settings, ...changes }, tree: BARE }),
  };
  const replay = {
    label: "Replay it as a game",
    act: () =>
      open("replay", { ...FROM_FIELDS.replay({ ...rules, first: undefined }), text, files }),
  };
  const startAgain = isBlank
    ? { label: "Clear the settings", changes: cleared(FOR_BOARDS) }
    : { label: "Start an empty board", act: () => fresh({}) };
  const doubts = doubtsOf(reading, form, { replay }, [startAgain]);
  const fault = remarks.find(({ topic }) => topic === "fault");
  const { game } = study;
  return (
    <Screen
      study={study}
      source={verdict}
      headline={
        isBlank && verdict
          ? `${game?.start.turn.toUpperCase() ?? "Either"} to move.`
          : outcome?.text
      }
      remark={isBlank && verdict ? "Tap a board out, or paste one." : fault?.text}
      remarks={study.isAtEnd ? remarks.filter((it) => it !== fault) : []}
      pick={(cell) =>
        game && (tool === "move" || study.line.length > 0) ? study.play(cell) : setUp(cell)
      }
      tools={<Tools tool={tool} choose={(tool) => change({ tool })} />}
      actions={
        <>
          <AskButton study={study} label="Who will win?" onAsk={() => change({ tool: "move" })} />
          <button aria-disabled={!game} onClick={() => game && open("play", stateOfGame(game))}>
            Play from here
          </button>
        </>
      }
      results={doubts.rest}
      input={<Input props={props} reading={reading} form={form} fresh={fresh} />}
      link={{ use: "check", fields: checkFields(linked) }}
    >
      {doubts.first}
      <Busy task={read.task}>Reading…</Busy>
    </Screen>
  );
}
