import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Game, type GameVerdict, type StoredGame } from "../package/index.js";
import { Report, useAnswer, USUAL_SECONDS } from "./answer.js";
import { Board } from "./board.js";
import { InForce, RuleControls, type Form } from "./controls.js";
import type { Position } from "./drawing.js";
import { Keep } from "./keep.js";
import { EntryList, Standings } from "./lists.js";
import { markAt } from "./marks.js";
import { Stepper } from "./moves.js";
import { Notes, Notice } from "./notice.js";
import { stateOf } from "./play.js";
import { sorted, useReading } from "./reading.js";
import { Review, useReview } from "./review.js";
import { BringBack, Busy, Screen, useAddress, useDrop, type ScreenProps } from "./screen.js";
import { FOR_GAMES, newGame, only, RULES, type Settings } from "./settings.js";
import { SourceControls } from "./source.js";
import { FROM_LINK, replayFields, type ReplayState } from "./state.js";
import { moveName } from "./words.js";

const EXAMPLE = { game: "connect4", moves: "4 4 5 3 5 5 3 4 6 6 4 7 3 2 6 3 2 6" };
const AT_THE_END = { at: null, solve: 0, variation: null };

/** The game after so many of its moves, and then as many `others` as are legal. */
function gameAt(stored: StoredGame, at: number, others: string[]): Game {
  const game = Game.fromJSON({ ...stored, moves: stored.moves.slice(0, at) });
  try {
    for (const name of others) game.play(name);
  } catch {
    // A link may hold any moves.
  }
  return game;
}

function stepInWords(
  { rules, board, history }: GameVerdict,
  step: number,
  count: number,
  noun: string,
): string {
  const last = history.at(-1);
  if (step === 0) return `Before the first ${noun.toLowerCase()}.`;
  return `${noun} ${step} of ${count}: ${last ? `${markAt(board, last)} plays ${moveName(last, rules)}` : "a pass"}.`;
}

function emptyPosition(settings: Settings): Position | undefined {
  try {
    const { rules, board } = newGame(settings);
    return { rules, board };
  } catch {
    // The rules are reported once there is a game to read with them.
    return undefined;
  }
}

export function Replay(props: ScreenProps<"replay">): JSX.Element | null {
  const { state, isShown, change, open, bringBack } = props;
  const { settings, text, files, variation, solve } = state;
  const reading = useReading("game", state);
  const { judged, problem } = reading;
  const count = judged?.verdict.history?.length ?? 0;
  const at = Math.min(state.at ?? count, count);
  const game = useMemo(
    () => judged?.game && gameAt(judged.game, at, variation?.moves.slice(0, variation.step) ?? []),
    [judged, at, variation],
  );
  const now = useMemo(() => game?.verdict(), [game]);
  const review = useReview(judged, state.review);
  const answer = useAnswer(now, now?.turn ?? null, solve);
  const fields = replayFields(
    reading.isLong ? { ...state, settings: {}, text: judged?.record ?? "" } : state,
  );
  useAddress(props, fields);

  const isBlank = !files && !text.trim();
  const fresh = (source: Partial<ReplayState>): void =>
    open("replay", { ...FROM_LINK.replay(isBlank ? settings : only(settings, RULES)), ...source });
  const openFiles = (chosen: File[]): void => fresh({ files: sorted(chosen) });
  useDrop(isShown, openFiles);
  if (!isShown) return null;

  const form: Form = {
    settings,
    offered: FOR_GAMES,
    change: (changes) => change({ settings: { ...settings, ...changes }, ...AT_THE_END }),
  };
  const elsewhere = {
    name: "check",
    go: () => open("check", { ...FROM_LINK.check(only(settings, RULES)), text, files }),
  } as const;
  const go = (to: number): void => change({ at: to === count ? null : to, variation: null });
  const isAtEnd = at === count && !variation;
  const move = variation ? undefined : review.result?.moves[at - 1];
  const mistakes = (review.result?.sentences ?? []).filter(
    (sentence) => move && sentence.move === move.move,
  );
  const [outcome, ...remarks] = judged?.sentences ?? [];
  const step = variation
    ? now && stepInWords(now, variation.step, variation.moves.length, "Move of the winning line")
    : now && stepInWords(now, at, count, "Move");
  const position: Position | undefined = now
    ? {
        ...now,
        last: now.history.at(-1),
        refused: isAtEnd ? judged?.verdict.fault?.refused?.cell : undefined,
        mistaken: mistakes.length > 0,
        ...(solve > 0 ? answer.marks : { best: move?.blunder ? move.best : null }),
      }
    : isBlank
      ? emptyPosition(settings)
      : undefined;
  return (
    <Screen
      headline={
        isBlank ? "Paste a game, or open or drop its file." : isAtEnd ? outcome?.text : step
      }
      remarks={[...mistakes, ...(isAtEnd ? remarks : [])]}
      trouble={problem && <Notice problem={problem} form={form} elsewhere={elsewhere} />}
      board={
        <>
          {position && <Board position={position} />}
          {judged && !variation && <Stepper at={at} go={go} count={count} />}
          {judged && variation && (
            <Stepper
              at={variation.step}
              count={variation.moves.length}
              go={(step) => change({ variation: { ...variation, step } })}
            />
          )}
          {variation && (
            <button onClick={() => change({ variation: null })}>Back to the game</button>
          )}
          <Busy task={reading.task}>Reading…</Busy>
        </>
      }
      next={
        <>
          {game && (
            <div class="buttons centred">
              <button
                aria-disabled={!game.turn && solve === 0}
                onClick={() => change({ solve: solve > 0 || !game.turn ? 0 : USUAL_SECONDS })}
              >
                {solve > 0 ? "Hide the answer" : "Who will win?"}
              </button>
              <button
                aria-disabled={!game.turn}
                onClick={() => game.turn && open("play", stateOf(game))}
              >
                Play from here
              </button>
            </div>
          )}
          <Report answer={answer} ask={(solve) => change({ solve })} />
          <InForce form={form} />
        </>
      }
      keep={
        <Keep
          link={{ use: "replay", fields }}
          picture={isAtEnd ? judged?.verdict : now}
          record={judged?.verdict}
        />
      }
      input={
        <>
          <SourceControls
            source={state}
            label="Paste moves, SGF or PSQ"
            example="b2 a1 c3 a3 a2"
            wraps
            type={(text, replaces) => {
              if (!replaces) return change({ text, index: 0, ...AT_THE_END });
              fresh({ text });
              // The arrow keys are for the moves now, not for the caret.
              if (text.length > 1) document.querySelector<HTMLElement>(".status")?.focus();
            }}
            openFiles={openFiles}
          >
            {isBlank && (
              <button onClick={() => open("replay", FROM_LINK.replay(EXAMPLE))}>
                Show an example
              </button>
            )}
            <BringBack noun="record" action={bringBack} />
          </SourceControls>
          <RuleControls form={form} automatic="Go by the record" rules={judged?.verdict.rules} />
          <EntryList
            reading={reading}
            noun="game"
            select={(index) => change({ index, ...AT_THE_END })}
          />
        </>
      }
      results={
        <>
          <Notes notes={reading.notes} form={form} elsewhere={elsewhere} />
          {judged && count > 0 && (
            <Review
              judged={judged}
              review={review}
              at={at}
              go={go}
              ask={(review) => change({ review })}
              follow={(at, cells) =>
                change({
                  at,
                  variation: {
                    moves: cells.map((cell) => moveName(cell, judged.verdict.rules)),
                    step: 1,
                  },
                })
              }
            />
          )}
          <Standings rows={reading.standings} />
        </>
      }
    />
  );
}
