import { render, type JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { registerSW } from "virtual:pwa-register";
import { Check } from "./check.js";
import { useDesk } from "./desk.js";
import { USES, type Use } from "./link.js";
import { Play } from "./play.js";
import { Replay } from "./replay.js";
import { load, type Work } from "./storage.js";
import { followPresses, ignoreEchoes } from "./taps.js";

const TITLES = { check: "Check", replay: "Replay", play: "Play" };

/** Keeps the page for use offline. A new release waits to be asked for, so that no page mixes two. */
function Release(): JSX.Element | null {
  const [update, setUpdate] = useState<() => Promise<void>>();
  useEffect(() => {
    const begin = registerSW({ onNeedRefresh: () => setUpdate(() => begin) });
  }, []);
  return update ? (
    <button class="update" onClick={() => void update()}>
      Load the new release
    </button>
  ) : null;
}

function App({ stored }: { stored: Partial<Record<Use, Work>> }): JSX.Element {
  const { shown, show, propsOf } = useDesk(stored);
  // A screen begins no work until it is shown. It then stays alive, so that what it has found is kept.
  const visited = useRef(new Set<Use>()).current.add(shown);
  useEffect(() => void (document.title = `${TITLES[shown]} – inarow`), [shown]);
  return (
    <>
      <header>
        <h1>inarow</h1>
        <nav aria-label="Screens">
          {USES.map((use) => (
            <a
              href={`#${use}`}
              aria-current={use === shown ? "page" : undefined}
              onClick={(event) => {
                if (event.ctrlKey || event.metaKey) return;
                event.preventDefault();
                show(use);
              }}
            >
              {TITLES[use]}
            </a>
          ))}
        </nav>
        <Release />
      </header>
      {visited.has("check") && <Check {...propsOf("check")} />}
      {visited.has("replay") && <Replay {...propsOf("replay")} />}
      {visited.has("play") && <Play {...propsOf("play")} />}
    </>
  );
}

// A file that misses the page's own target must not take the browser away from it.
for (const type of ["dragover", "drop"] as const) {
  addEventListener(
    type,
    (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
  );
}
followPresses();
ignoreEchoes();
void load().then((stored) => {
  const root = Object.assign(document.createElement("div"), { id: "app" });
  render(<App stored={stored} />, document.body.appendChild(root));
});
