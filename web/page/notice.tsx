import type { JSX } from "preact";
import type { Verdict } from "../package/index.js";
import { reveal, type Form } from "./controls.js";
import { assumptionOf, questionOf, type Answer, type Context, type Question } from "./questions.js";
import type { Reading } from "./reading.js";
import { counted } from "./words.js";

const MOST_NOTES = 10;

interface Props {
  question: Question;
  form: Form;
  /** It stands in the way of any verdict. */
  isProblem?: boolean;
}

export function Notice({ question: { text, answers }, form, isProblem }: Props): JSX.Element {
  function take({ changes, reveals, act }: Answer): void {
    if (changes) form.change(changes);
    act?.();
    if (reveals) reveal(reveals);
    // The button is about to go, so the focus moves to the headline.
    else document.querySelector<HTMLElement>(".status")?.focus();
  }
  return (
    <div class={isProblem ? "problem" : "note"}>
      <p>{text}</p>
      <div class="buttons">
        {answers.map((answer) => (
          <button class={answer.reveals && "stays"} onClick={() => take(answer)}>
            {answer.label}
          </button>
        ))}
      </div>
    </div>
  );
}

export interface Doubts {
  /** The one question that stands above the board. */
  first: JSX.Element | null;
  /** The other notes. */
  rest: JSX.Element;
}

/** `ways` are the answers that any problem has, so that none is a dead end. */
export function doubtsOf(
  reading: Reading,
  form: Form,
  elsewhere: Context["elsewhere"],
  ways: Answer[],
): Doubts {
  const { problem, judged, fitting } = reading;
  const context = { ...form, fitting, elsewhere };
  const verdict: Verdict | undefined = judged?.verdict;
  const notes = reading.notes
    // A verdict's own question about its rule comes in the place of the note.
    .filter(({ hints }) => !hints.some(({ name, value }) => name === "rule" && !value))
    .map((note) => questionOf(note, context));
  const refused = problem && questionOf(problem, context);
  const advice = verdict?.fault ? notes.find(({ answers }) => answers.length > 0) : undefined;
  const first = refused
    ? { ...refused, answers: [...refused.answers, ...ways] }
    : (advice ?? (verdict && assumptionOf(verdict, context)));
  const others = [advice && verdict && assumptionOf(verdict, context), ...notes].filter(
    (it) => it && it !== first,
  ) as Question[];
  return {
    first: first ? <Notice question={first} form={form} isProblem={Boolean(refused)} /> : null,
    rest: (
      <>
        {others.slice(0, MOST_NOTES).map((question) => (
          <Notice question={question} form={form} />
        ))}
        {others.length > MOST_NOTES && (
          <p class="quiet">And {counted(others.length - MOST_NOTES, "more note")}.</p>
        )}
      </>
    ),
  };
}
