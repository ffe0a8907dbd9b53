// Ways to take the position away.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Verdict } from "../package/index.js";
import { formatLink, type Link } from "./link.js";
import type { Job } from "./tasks.js";
import { useTask } from "./use-task.js";
import { problemInWords } from "./words.js";

const TYPES = { svg: "image/svg+xml", sgf: "application/x-go-sgf" };

function Save({
  format,
  verdict,
  at,
}: {
  format: keyof typeof TYPES;
  verdict?: Verdict;
  at?: number;
}): JSX.Element {
  const [job, setJob] = useState<Job<"svg"> | null>(null);
  const task = useTask(format, job);
  useEffect(() => {
    if (task.result === undefined) return;
    const href = URL.createObjectURL(new Blob([task.result], { type: TYPES[format] }));
    Object.assign(document.createElement("a"), { href, download: `inarow.${format}` }).click();
    return () => URL.revokeObjectURL(href);
  }, [task.latest]);
  return (
    <>
      <button aria-disabled={!verdict} onClick={() => verdict && setJob({ verdict, at })}>
        Save {format.toUpperCase()}
      </button>
      {task.problem && (
        <p class="problem" role="alert">
          {problemInWords(task.problem)}
        </p>
      )}
    </>
  );
}

interface Props {
  link: Link;
  verdict?: Verdict;
  /** The moves shown, if that is not all of them. */
  at?: number;
}

export function Keep({ link, verdict, at }: Props): JSX.Element {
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
    <>
      <h2>Keep it</h2>
      <div class="buttons">
        <button onClick={() => void copyLink()}>Copy link</button>
        <Save format="svg" verdict={verdict} at={at} />
        {link.use !== "check" && <Save format="sgf" verdict={verdict} />}
      </div>
      <p class="quiet" role="status">
        {copy.address === address && copy.message}
      </p>
    </>
  );
}
