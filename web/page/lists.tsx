// The records of an input, and the table of their players.

import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { centreCurrent } from "./moves.js";
import type { Reading } from "./reading.js";
import type { Entry } from "./records.js";
import { counted } from "./words.js";

const PAGE = 50;
const MOST_PLAYERS = 500;
const STATUSES = {
  ongoing: "Unfinished",
  x_wins: "X wins",
  o_wins: "O wins",
  both: "Both have a line",
  draw: "Draw",
};

function hasProblem({ judged }: Entry): boolean {
  return !judged || judged.verdict.legal === false || judged.verdict.agrees === false;
}

function result({ judged, problem }: Entry): string {
  if (!judged) return problem?.kind === "limit" ? "Too large to show" : "Cannot be read";
  const { status, recorded, legal, agrees, details } = judged.verdict;
  const outcome =
    status === "ongoing" && recorded ? `${STATUSES[recorded]} by the record` : STATUSES[status];
  return (
    outcome +
    (legal === false ? ", illegal" : "") +
    (agrees === false ? ", at odds with the record" : "") +
    (details?.rule_is_assumed ? ", rule assumed" : "")
  );
}

function title({ judged, source, line }: Entry): string {
  const { x, o } = judged?.verdict.players ?? {};
  if (x ?? o) return `${x ?? "?"} – ${o ?? "?"}`;
  return source ? source + (line && line > 1 ? `, line ${line}` : "") : `Line ${line}`;
}

interface ListProps {
  reading: Reading;
  noun: string;
  select: (index: number) => void;
}

export function EntryList({
  reading: { entries, index },
  noun,
  select,
}: ListProps): JSX.Element | null {
  const list = useRef<HTMLOListElement | null>(null);
  useEffect(() => centreCurrent(list.current), [index, entries]);
  if (entries.length < 2) return null;
  const first = index - (index % PAGE);
  const hasMore = first + PAGE < entries.length;
  const troubled = entries.flatMap((entry, at) => (hasProblem(entry) ? [at] : []));
  const [doubtful, next] = [troubled.length, troubled.find((at) => at > index) ?? troubled[0]];
  return (
    <div>
      <h2>
        {counted(entries.length, noun)}
        {doubtful > 0 && `, ${doubtful} with a problem`}
      </h2>
      {next !== undefined && <button onClick={() => select(next)}>Go to the next problem</button>}
      <ol class="entries" ref={list} aria-label={`The ${noun}s`}>
        {entries.slice(first, first + PAGE).map((entry, offset) => (
          <li key={first + offset}>
            <button
              aria-current={first + offset === index}
              title={entry.source ?? undefined}
              onClick={() => select(first + offset)}
            >
              <span>
                {first + offset + 1}. <bdi>{title(entry)}</bdi>
              </span>{" "}
              <span class={hasProblem(entry) ? "quiet flawed" : "quiet"}>{result(entry)}</span>
            </button>
          </li>
        ))}
      </ol>
      {entries.length > PAGE && (
        <div class="buttons">
          <button aria-disabled={first === 0} onClick={() => first > 0 && select(first - PAGE)}>
            Previous {PAGE}
          </button>
          <button aria-disabled={!hasMore} onClick={() => hasMore && select(first + PAGE)}>
            Next {PAGE}
          </button>
        </div>
      )}
    </div>
  );
}

export function Standings({ reading }: { reading: Reading }): JSX.Element | null {
  const rows = reading.standings;
  if (rows.length === 0) return null;
  const assumed = reading.entries.filter(
    (it) => it.judged?.verdict.details?.rule_is_assumed,
  ).length;
  return (
    <div>
      <h2 id="standings">
        Standings{rows.length > MOST_PLAYERS && `: the first ${MOST_PLAYERS} of ${rows.length}`}
      </h2>
      {assumed > 0 && <p class="quiet">The rule is only assumed in {counted(assumed, "game")}.</p>}
      <div class="scrolls" tabIndex={0} role="group" aria-labelledby="standings">
        <table>
          <thead>
            <tr>
              {["Player", "Won", "Drawn", "Lost", "Points"].map((name) => (
                <th scope="col">{name}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.slice(0, MOST_PLAYERS).map(({ player, wins, draws, losses, points }) => (
              <tr key={player}>
                <th scope="row">
                  <bdi>{player}</bdi>
                </th>
                {[wins, draws, losses, points].map((count) => (
                  <td>{count}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}
