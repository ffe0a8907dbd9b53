import { render, type JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Check } from "./check.js";
import { formatLink, parseLink, USES, type Fields, type Use } from "./link.js";
import { Play } from "./play.js";
import { Replay } from "./replay.js";
import type { ScreenProps } from "./screen.js";
import { FROM_LINK, holdsWork, type States } from "./state.js";

const TITLES = { check: "Check", replay: "Replay", play: "Play" };
const MOST_KEPT = 20;
/** Safari refuses a page that changes its address very often, so a refused one is written again. */
const RETRY_MS = 500;

/** Each screen's state, after those that it replaced. */
type Stacks = { [U in Use]: { now: States[U]; earlier: States[U][] } };

function replaced<U extends Use>(stacks: Stacks, use: U, now: States[U]): Stacks {
  const old: Stacks[U] = stacks[use];
  const earlier = holdsWork(old.now) ? [...old.earlier, old.now].slice(-MOST_KEPT) : old.earlier;
  return { ...stacks, [use]: { now, earlier } };
}

let retry: ReturnType<typeof setTimeout> | undefined;

function writeAddress(address: string): void {
  clearTimeout(retry);
  try {
    history.replaceState(null, "", address);
  } catch {
    retry = setTimeout(() => writeAddress(address), RETRY_MS);
  }
}

function App(): JSX.Element {
  const [first] = useState(() => parseLink(location.hash));
  const [shown, setShown] = useState(first.use);
  const [stacks, setStacks] = useState<Stacks>(() => {
    const stack = <U extends Use>(use: U): { now: States[U]; earlier: States[U][] } => ({
      now: FROM_LINK[use](use === first.use ? first.fields : {}),
      earlier: [],
    });
    return { check: stack("check"), replay: stack("replay"), play: stack("play") };
  });
  const addresses = useRef({ check: "#check", replay: "#replay", play: "#play" });

  function show(use: Use): void {
    if (use !== shown) history.pushState(null, "", addresses.current[use]);
    setShown(use);
    scrollTo({ top: 0 });
  }

  useEffect(() => {
    addEventListener("hashchange", ({ newURL }) => {
      const link = parseLink(new URL(newURL).hash);
      // The way back to a screen finds it as it was left.
      if (formatLink(link) !== addresses.current[link.use]) {
        setStacks((old) => replaced(old, link.use, FROM_LINK[link.use](link.fields)));
      }
      setShown(link.use);
    });
  }, []);
  useEffect(() => void (document.title = `${TITLES[shown]} – inarow`), [shown]);

  function props<U extends Use>(use: U): ScreenProps<U> {
    const { now, earlier }: Stacks[U] = stacks[use];
    const last = earlier.at(-1);
    return {
      state: now,
      isShown: use === shown,
      change: (changes) =>
        setStacks((old) => ({
          ...old,
          [use]: { ...old[use], now: { ...old[use].now, ...changes } },
        })),
      open(target, state) {
        setStacks((old) => replaced(old, target, state));
        if (target !== shown) show(target);
      },
      bringBack:
        last &&
        (() =>
          setStacks((old) =>
            replaced({ ...old, [use]: { now, earlier: earlier.slice(0, -1) } }, use, last),
          )),
      setAddress(fields: Fields) {
        addresses.current[use] = formatLink({ use, fields });
        if (use === shown) writeAddress(addresses.current[use]);
      },
    };
  }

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
      </header>
      {/* All three stay alive, so that what they have read and found is kept. */}
      <Check {...props("check")} />
      <Replay {...props("replay")} />
      <Play {...props("play")} />
      <footer class="quiet">Everything happens in your browser. Nothing is sent anywhere.</footer>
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
render(
  <App />,
  document.body.appendChild(Object.assign(document.createElement("div"), { id: "app" })),
);
