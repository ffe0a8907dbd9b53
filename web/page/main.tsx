import { render, type JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Check } from "./check.js";
import { formatLink, parseLink, USES, type Fields, type Use } from "./link.js";
import { Play } from "./play.js";
import { Replay } from "./replay.js";

const VIEWS = { check: Check, replay: Replay, play: Play };
const TITLES = { check: "Check", replay: "Replay", play: "Play" };
/** Browsers refuse a page that changes its address very often. */
const ADDRESS_DELAY_MS = 150;

function App(): JSX.Element {
  // Each visit to an address starts its use afresh.
  const [visit, setVisit] = useState({ ...parseLink(location.hash), number: 0 });
  const [shared, setShared] = useState<Partial<Record<Use, Fields>>>({ [visit.use]: visit.fields });
  const address = (use: Use): string => formatLink({ use, fields: shared[use] ?? {} });
  const present = address(visit.use);

  useEffect(() => {
    addEventListener("hashchange", ({ newURL }) => {
      const link = parseLink(new URL(newURL).hash);
      setVisit(({ number }) => ({ ...link, number: number + 1 }));
      setShared((old) => ({ ...old, [link.use]: link.fields }));
    });
  }, []);
  useEffect(() => {
    document.title = `${TITLES[visit.use]} – inarow`;
    const timer = setTimeout(() => history.replaceState(null, "", present), ADDRESS_DELAY_MS);
    return () => clearTimeout(timer);
  }, [present, visit]);

  const View = VIEWS[visit.use];
  return (
    <>
      <header>
        <h1>inarow</h1>
        <nav aria-label="Uses">
          {USES.map((use) => (
            <a href={address(use)} aria-current={use === visit.use ? "page" : undefined}>
              {TITLES[use]}
            </a>
          ))}
        </nav>
      </header>
      <View
        key={visit.number}
        initial={visit.fields}
        onShare={(fields) => setShared((old) => ({ ...old, [visit.use]: fields }))}
      />
      <footer class="quiet">Everything happens in your browser. Nothing is sent anywhere.</footer>
    </>
  );
}

render(
  <App />,
  document.body.appendChild(Object.assign(document.createElement("div"), { id: "app" })),
);
