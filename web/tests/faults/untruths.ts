// The page says nothing untrue.

import { expect, test } from "vitest";
import { inarow, solver } from "../built.js";
import {
  cell,
  choose,
  drop,
  hasAddress,
  lacks,
  marks,
  paste,
  press,
  saved,
  says,
  site,
  visit,
} from "../visit.js";
import { FOUL, SHORT } from "./records.js";

const FIVE_IN_13 = ["XXXXX", "OOOO.", ...new Array<string>(11).fill("")]
  .map((row) => row.padEnd(13, "."))
  .join("\n");
const SLOW_TO_SOLVE = [
  "d1 d2 d3 d4 d5 g1 c1 b1 b2 f1",
  "d1 d2 d3 d4 d5 b1 b2 f1 f2 f3",
  "d1 d2 d3 d4 d5 f1 f2 f3 f4 a1",
  "d1 d2 d3 d4 d5 g1 c1 b1 b2 b3",
];

export function untruths(): void {
  test("a square that names no game asks how many in a row, and no guess enters the link", async () => {
    const page = await visit("#check");
    await paste(page, FIVE_IN_13);
    await says(page, "How many in a row?");
    await press(page, "5 in a row");
    await says(page, "X wins on the top row");
    await paste(page, "");
    await press(page, "Clear the setting In a row");
    await paste(page, `${"X".padEnd(169, ".")}\n${"XO".padEnd(169, ".")}`);
    await says(page, /How many in a row.*2 boards/s);
    await hasAddress(page, /^#check\?board=X/);
  });

  test("a rule that a record does not name is shown as assumed, and can be chosen after a reload", async () => {
    const page = await visit("#replay");
    await drop(page, [
      ["a.psq", FOUL],
      ["b.psq", SHORT],
    ]);
    await says(page, /freestyle is assumed.*only assumed in 2 games/s);
    await hasAddress(page, /B%5Bhh/);
    const shared = await visit(new URL(page.url()).hash);
    await choose(shared, "Game", "renju");
    await says(shared, "O wins by X's forbidden move");
    await page.getByRole("button", { name: "Renju", exact: true }).click();
    await says(page, "O wins by X's forbidden move");
  });

  test("a setting that a record overrules says so", async () => {
    const page = await visit("#replay?game=renju&moves=(;SZ[15]RU[freestyle];B[hh])");
    await says(page, "Game: Renju (not used");
  });

  test.each(SLOW_TO_SOLVE)(
    "the best level keeps its win after %s, on a processor six times slower",
    async (moves) => {
      // A worker is not throttled with its page, so its clock runs fast instead.
      const fast =
        "{ const now = performance.now.bind(performance); performance.now = () => 6 * now(); }";
      const page = await visit("#check");
      site.edit = (name, text) => (name.startsWith("worker") ? `${fast}${text}` : text);
      await page.goto(`${site.url}#play?game=connect4&opponent=perfect&side=o&moves=${moves}`);
      await says(page, "O (you) to move");
      const played = new URLSearchParams(new URL(page.url()).hash).get("moves") ?? "";
      const after = inarow.replay(played, { rules: "connect4" });
      expect(solver.solve(after, { weak: true, time: Infinity }).value).toBe("x_wins");
    },
  );

  test("the best level takes longer than its time, and says so, where it would have to guess", async () => {
    const page = await visit("#check");
    const fast =
      "{ const now = performance.now.bind(performance); performance.now = () => 1e4 * now(); }";
    site.edit = (name, text) => (name.startsWith("worker") ? `${fast}${text}` : text);
    await page.goto(`${site.url}#play?rows=6&cols=6&k=4&gravity=1&opponent=perfect&moves=c1`);
    await says(page, "thinking for longer");
  });

  test("a search is dropped with its game", async () => {
    const page = await visit("#replay");
    // Lists of cells, and answers that hold one, come late.
    const late = `{ const post = postMessage; self.postMessage = (it) =>
      setTimeout(() => post(it), Array.isArray(it.result) || it.result?.analysis ? 1000 : 0); }`;
    site.edit = (name, text) => (name.startsWith("worker") ? `${late}${text}` : text);
    await drop(page, [
      ["a.sgf", "(;SZ[3]XK[3];B[bb];W[ba];B[aa];W[cc];B[ac];W[ab];B[ca])"],
      ["b.psq", SHORT],
    ]);
    await press(page, "Go to the decisive move");
    await press(page, "Show the winning line");
    await press(page, /^2\./);
    await says(page, /Review:.*Review for longer|Review:.*Search longer/s);
    expect(await marks(page)).toBe("h8 X, i7 O");
    await lacks(page, "ariation,");
  });

  test("the headline and the answer have one mover", async () => {
    const page = await visit("#check?board=XX./.../...");
    await press(page, "O moves");
    await says(page, "O to move");
    await press(page, "Only O");
    await cell(page, "b3").click();
    await says(page, "X to move");
    await press(page, "Who will win?");
    await says(page, /X to move\.\s+X wins in 3 moves/);
    const named = await visit("#check?turn=o&solve=3&board=XO./.../...");
    await says(named, /O to move\.\s+It is a draw with perfect play; O holds/);
  });

  test.each([SHORT.slice(0, 34), SHORT.slice(0, 26)])(
    "a file that is cut off is named",
    async (text) => {
      const page = await visit("#replay");
      await drop(page, [["cut.psq", text]]);
      await says(page, /cut\.psq: .*(cut off|not a move)/);
    },
  );

  test("a full column is the same fault after a trip through SGF", async () => {
    const page = await visit("#replay?game=connect4&moves=4444444");
    await says(page, "the column is full");
    await hasAddress(page, /4444444/);
    await drop(page, [["a.sgf", await saved(page, "Save SGF")]]);
    await hasAddress(page, /XG/);
    await says(page, "the column is full");
  });

  test("six rows, seven columns and four in a row have gravity, unless an earlier link's marks float", async () => {
    const page = await visit("#play?rows=6&cols=7&k=4");
    await cell(page, "d6").click();
    await expect.poll(() => marks(page)).toBe("d1 X");
    await page.goto(`${site.url}#play?rows=6&cols=7&k=4&moves=d4+e5`);
    await expect.poll(() => marks(page)).toBe("e5 O, d4 X");
  });
}
