import type { JSX } from "preact";
import { RuleControls, type Form } from "./controls.js";
import type { ScreenProps } from "./desk.js";
import { EntryList, Standings } from "./lists.js";
import { doubtsOf } from "./notice.js";
import type { Position } from "./position.js";
import { sorted, useReading, type Reading } from "./reading.js";
import { Review, useReview } from "./review.js";
import { emptyGame, rulesOf } from "./rules.js";
import { BringBack, Screen, showStage, useAddress, useDrop } from "./screen.js";
import { FOR_GAMES, only, RULES, type Settings } from "./settings.js";
import { SourceControls } from "./source.js";
import { AskButton, Busy } from "./stage.js";
import { FROM_FIELDS, replayFields, stateOfGame, type ReplayState } from "./state.js";
import { useStudy } from "./study.js";
import { BARE } from "./tree.js";

const EXAMPLE = { game: "connect4", moves: "4 4 5 3 5 5 3 4 6 6 4 7 3 2 6 3 2 6" };
const AT_THE_END = { tree: BARE, solve: 0 };

function emptyPosition(settings: Settings): Position | undefined {
  const rules = rulesOf(settings);
  return rules && { rules, board: emptyGame(settings).board };
}

interface InputProps {
  props: ScreenProps<"replay">;
  reading: Reading;
  form: Form;
  fresh: (source: Partial<ReplayState>) => void;
}

function Input({
  props: { state, change, bringBack },
  reading,
  form,
  fresh,
}: InputProps): JSX.Element {
  function type(text: string, replaces: boolean): void {
    if (!replaces) return change({ text, index: 0, ...AT_THE_END });
    fresh({ text });
    // The arrow keys are for the moves now, not for the caret.
    if (text.length > 1) document.querySelector<HTMLElement>(".status")?.focus();
  }
  return (
    <>
      <SourceControls
        source={state}
        label="Paste moves, SGF or PSQ"
        example="b2 a1 c3 a3 a2"
        wraps
        type={type}
        openFiles={(files) => fresh({ files: sorted(files) })}
      >
        <BringBack noun="record" action={bringBack} />
      </SourceControls>
      <EntryList
        reading={reading}
        noun="game"
        select={(index) => change({ index, ...AT_THE_END })}
      />
      <Standings reading={reading} />
      <RuleControls
        form={form}
        automatic="Go by the record"
        rules={reading.judged?.verdict.rules}
      />
    </>
  );
}

export function Replay(props: ScreenProps<"replay">): JSX.Element | null {
  const { state, isShown, change, open } = props;
  const { settings, text, files } = state;
  const reading = useReading("game", state);
  const {
    verdict,
    game: stored,
    record = "",
    sentences: [outcome, ...remarks] = [],
  } = reading.judged ?? {};
  const study = useStudy(stored, state, change, verdict);
  const review = useReview(verdict, state.review);
  const fields = replayFields(reading.isLong ? { ...state, settings: {}, text: record } : state);
  useAddress(props, fields);

  const isBlank = !files && !text.trim();
  const rules = only(settings, RULES);
  function fresh(source: Partial<ReplayState>): void {
    open("replay", { ...FROM_FIELDS.replay(isBlank ? settings : rules), ...source });
    showStage();
  }
  useDrop(isShown, (dropped) => fresh({ files: sorted(dropped) }));
  if (!isShown) return null;

  const form: Form = {
    settings,
    offered: FOR_GAMES,
    change: (changes) => change({ settings: { ...settings, ...changes }, ...AT_THE_END }),
  };
  const check = {
    label: "Check it as a board",
    act: () => open("check", { ...FROM_FIELDS.check(rules), text, files }),
  };
  const doubts = doubtsOf(reading, form, { check }, [
    { label: "Start again", act: () => open("replay", FROM_FIELDS.replay({})) },
  ]);
  const move = study.isOnMain ? review.result?.moves[study.at - 1] : undefined;
  const mistake = review.result?.sentences.find((it) => move && it.move === move.move);
  const fault = study.isAtEnd ? remarks.find(({ topic }) => topic === "fault") : undefined;
  const { game } = study;
  return (
    <Screen
      study={study}
      source={verdict}
      blank={emptyPosition(settings)}
      marks={{ mistaken: Boolean(mistake), best: move?.blunder ? move.best : null }}
      headline={
        isBlank && !reading.problem ? "Paste a game, or open or drop its file." : outcome?.text
      }
      remark={(fault ?? mistake)?.text}
      remarks={remarks.filter((it) => it !== fault && (study.isAtEnd || it.topic === "rules"))}
      pick={study.play}
      actions={
        <>
          <AskButton study={study} label="Who will win?" />
          {isBlank ? (
            <button onClick={() => open("replay", FROM_FIELDS.replay(EXAMPLE))}>
              Show an example
            </button>
          ) : (
            <button
              aria-disabled={!study.verdict?.turn}
              onClick={() => game && study.verdict?.turn && open("play", stateOfGame(game))}
            >
              Play from here
            </button>
          )}
        </>
      }
      results={
        <>
          {doubts.rest}
          {verdict && (
            <Review
              verdict={verdict}
              study={study}
              review={review}
              seconds={state.review}
              ask={(review) => change({ review })}
            />
          )}
        </>
      }
      input={<Input props={props} reading={reading} form={form} fresh={fresh} />}
      link={{ use: "replay", fields }}
      record={verdict}
    >
      {doubts.first}
      <Busy task={reading.task}>Reading…</Busy>
    </Screen>
  );
}
