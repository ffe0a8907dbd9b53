// Ways to take the position away.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Findings } from "../package/formats.js";
import type { Problem, Verdict } from "../package/index.js";
import { formatLink, type Link } from "./link.js";
import { problemInWords } from "./words.js";
import { run } from "./workers.js";

const TYPES = { svg: "image/svg+xml", sgf: "application/x-go-sgf", json: "application/json" };
/** A browser needs a moment to read a file that it is saving. */
const SAVING_MS = 10_000;

function download(format: keyof typeof TYPES, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: TYPES[format] }));
  Object.assign(document.createElement("a"), { href, download: `inarow.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
}

interface SaveProps {
  format: keyof typeof TYPES;
  verdict?: Verdict;
  findings?: Findings;
}

function Save({ format, verdict, findings }: SaveProps): JSX.Element {
  const [problem, setProblem] = useState<Problem>();
  function save(verdict: Verdict): void {
    if (format === "json") return download(format, JSON.stringify(verdict) + "\n");
    run(format, { verdict, findings }, ({ result, problem }) => {
      setProblem(problem);
      if (result) download(format, result);
    });
  }
  return (
    <>
      <button class="stays" aria-disabled={!verdict} onClick={() => verdict && save(verdict)}>
        Save {format.toUpperCase()}
      </button>
      {problem && (
        <p class="problem" role="alert">
          {problemInWords(problem)}
        </p>
      )}
    </>
  );
}

interface Props {
  link: Link;
  /** The position that is shown, and the whole game. */
  picture?: Verdict;
  record?: Verdict;
  /** What the solver found for the picture. */
  findings?: Findings;
}

export function Keep({ link, picture, record, findings }: Props): JSX.Element {
  const address = new URL(formatLink(link), location.href).href;
  const [copy, setCopy] = useState({ address: "", message: "" });
  async function copyLink(): Promise<void> {
    try {
      await navigator.clipboard.writeText(address);
      setCopy({ address, message: "The link is copied." });
    } catch {
      // A page that is not served securely has no clipboard.
      setCopy({ address, message: "Copy the link from the address bar." });
    }
  }
  return (
    <div>
      <h2>Keep it</h2>
      <div class="buttons">
        <button class="stays" onClick={() => void copyLink()}>
          Copy link
        </button>
        <Save format="svg" verdict={picture} findings={findings} />
        {link.use !== "check" && (
          <Save
            format={record?.rules.ultimate || record?.rules.layers ? "json" : "sgf"}
            verdict={record}
          />
        )}
      </div>
      <p class="quiet" role="status">
        {copy.address === address && copy.message}
      </p>
    </div>
  );
}
