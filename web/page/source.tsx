// Where boards or games come from: a box to paste into, and files.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { MOST_CHARACTERS } from "./problems.js";
import type { Source } from "./state.js";
import { counted } from "./words.js";

interface Props {
  source: Source;
  label: string;
  example: string;
  wraps: boolean;
  /** `replaces` says that the text has nothing of what was there. */
  type: (text: string, replaces: boolean) => void;
  openFiles: (files: File[]) => void;
  children: ComponentChildren;
}

export function SourceControls({
  source,
  label,
  example,
  wraps,
  type,
  openFiles,
  children,
}: Props): JSX.Element {
  const [isRefused, setRefused] = useState(false);
  // A huge paste is turned away before the browser spends long laying it out.
  function guard(event: Event, text: string | null | undefined): void {
    const box = event.currentTarget as HTMLTextAreaElement;
    const kept = box.value.length - (box.selectionEnd - box.selectionStart);
    const isTooLong = Boolean(text) && kept + (text?.length ?? 0) > MOST_CHARACTERS;
    setRefused(isTooLong);
    if (isTooLong) event.preventDefault();
    else if (event.type === "paste" && text && kept === 0) {
      event.preventDefault();
      type(text.replaceAll("\r\n", "\n"), true);
    }
  }
  return (
    <>
      <div class="control">
        <label for="text">{label}</label>
        <textarea
          id="text"
          rows={source.files ? 1 : 4}
          wrap={wraps ? "soft" : "off"}
          value={source.text}
          placeholder={source.files ? `${counted(source.files.length, "file")} open` : example}
          autocapitalize="off"
          spellcheck={false}
          onPaste={(event) => guard(event, event.clipboardData?.getData("text"))}
          onBeforeInput={(event) => guard(event, event.data)}
          onInput={(event) => type(event.currentTarget.value, source.files !== null)}
        />
        {isRefused && (
          <p class="problem" role="alert">
            That is too long: this box takes up to {MOST_CHARACTERS.toLocaleString("en")}{" "}
            characters.
          </p>
        )}
      </div>
      <div class="buttons">
        <label class="button">
          Open files…
          <input
            type="file"
            multiple
            class="unseen"
            onChange={({ currentTarget }) => {
              if (currentTarget.files?.length) openFiles([...currentTarget.files]);
              // So that the same file can be opened again.
              currentTarget.value = "";
            }}
          />
        </label>
        {children}
      </div>
    </>
  );
}
