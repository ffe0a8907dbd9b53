// Nothing is lost, nothing is hidden, and one job leads to the next: on a desktop and on a phone.

import { describe, expect, test } from "vitest";
import {
  cell,
  choose,
  file,
  goTo,
  hasAddress,
  label,
  marks,
  PHONE,
  press,
  says,
  useSite,
  visit,
} from "./visit.js";

useSite();

const PSQ = "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,9,0\nA.zip\nB.zip\n-1\n";
const GOMOKU = "h8 h9 i8 g8 i9 a1 i10 i11 i7 i6 j8 a15 k8 l8 j9 o1 g6 f5 h7 o15 k10";
const ULTIMATE = "X........" + "/.........".repeat(8);

describe.each([
  ["desktop", {}],
  ["phone", PHONE],
])("on a %s", (_, device) => {
  test("a game in progress can always be brought back", async () => {
    const page = await visit("#play?moves=b2+a1", device);
    for (const replace of [() => choose(page, "Game", "connect4"), () => press(page, "New game")]) {
      await replace();
      await expect.poll(() => marks(page)).toBe("");
      await press(page, "Bring back the previous game");
      await expect.poll(() => marks(page)).toBe("b2 X, a1 O");
    }
  });

  test("files and pastes outlast a visit to another screen", async () => {
    const page = await visit("#check", device);
    await page.getByLabel("Paste a board").fill("XXX/OO./...\nOOO/XX./X..");
    await press(page, /^2\./);
    await goTo(page, "Replay");
    await page.getByLabel("Open files").setInputFiles([file("a.psq", PSQ), file("b.psq", PSQ)]);
    await says(page, "2 games");
    await goTo(page, "Check");
    await says(page, /O wins.*2 boards/s);
    await page.goBack();
    await says(page, "2 games");
  });

  test("the address is written with the move, and a link restores the move reached and the answer", async () => {
    const page = await visit("#play", device);
    await cell(page, "b2").click();
    expect(new URL(page.url()).hash).toBe("#play?moves=b2");
    await goTo(page, "Replay");
    await page.getByLabel("Paste moves").fill("b2 b3 a1 c3");
    await press(page, /^2 b3/);
    await press(page, "Who will win?");
    await says(page, "X wins in 3 moves");
    await page.reload();
    await says(page, /Move 2 of 4.*X wins in 3 moves/s);
  });

  test("every setting in force is shown and can be cleared, and a record's own rules win", async () => {
    const page = await visit("#check?turn=o&order=rows-up&board=X../.../...", device);
    await says(page, /Who moves: O.*Order of the cells: Rows, from the bottom/s);
    await press(page, "Clear the setting Order");
    await expect.poll(() => marks(page)).toBe("a3 X");
    await goTo(page, "Replay");
    await press(page, "Show an example");
    await page.getByLabel("Open files").setInputFiles(file("a.psq", PSQ));
    await says(page, /Nobody has won yet.*Game: Connect Four.*Rules: gomoku/s);
    expect(await page.locator("main").innerText()).not.toContain("Illegal");
  });

  test("to change sides after a game begins a new one", async () => {
    const page = await visit("#play?opponent=easy&moves=a1+b1+a2+b2+a3", device);
    await says(page, "You win");
    await choose(page, "You play", "o");
    await says(page, "O (you) to move");
    await press(page, "Bring back the previous game");
    await says(page, "You win");
  });

  test("a finished game leads to its review, its decisive move and the winning line", async () => {
    const page = await visit(`#play?game=gomoku&moves=${GOMOKU.replaceAll(" ", "+")}`, device);
    await says(page, "X wins");
    await press(page, "Review this game");
    // Until the review ends, a longer search may still find an earlier decisive move.
    await says(page, "Review for longer");
    await press(page, "Go to the decisive move");
    await says(page, /X wins (with perfect play|in \d+ moves)/);
    await press(page, "Show the winning line");
    await says(page, /Move|Variation/);
    await press(page, "Go to the end");
    await expect
      .poll(() => page.locator("[aria-label*='in a winning line']").count())
      .toBeGreaterThan(4);
    await press(page, "Go to the decisive move");
    await press(page, "Play from here");
    await says(page, /X to move.*New game/s);
  });

  test("Connect Four drops a disc on a click, values every column, and plays on", async () => {
    const page = await visit("#check?game=connect4", device);
    await press(page, "Who will win?");
    await expect.poll(() => label(page, "d1")).toContain("wins in 21");
    expect(await label(page, "a1")).toContain("loses");
    await press(page, "X, O in turn");
    await cell(page, "c6").click();
    await expect.poll(() => label(page, "c2")).toContain("draws");
    await press(page, "Play from here");
    await cell(page, "c6").click();
    await expect.poll(() => marks(page)).toBe("c2 O, c1 X");
  });

  test("renju shows forbidden points at any move, and a forbidden move with its reason", async () => {
    const page = await visit("#replay?game=renju&moves=f8+a1+g8+a3+h9+a5+h10+a7+h8", device);
    await says(page, "renju forbids X the double three");
    expect(await label(page, "h8")).toBe("h8, empty, forbidden to X, refused move");
  });

  test("3-D has a grid for each layer, and ultimate marks its open boards", async () => {
    const page = await visit("#play?game=qubic&opponent=hard", device);
    await cell(page, "2b3").click();
    await says(page, "Move 2 was");
    expect(await page.getByRole("grid").count()).toBe(4);
    await page.goto(page.url().replace(/#.*/, "#play?game=ultimate&moves=e5"));
    await expect.poll(() => label(page, "d4")).toBe("d4, empty, in an open board");
    await cell(page, "a1").click();
    await says(page, "not in a small board that may be played");
  });

  test("files can be dropped on any screen, and the broken one among twenty is one press away", async () => {
    const page = await visit("#play", device);
    await page.evaluate((good) => {
      const dataTransfer = new DataTransfer();
      for (let at = 1; at <= 20; at++)
        dataTransfer.items.add(
          new File([at === 17 ? "(;B[hh" : good], `${at}.${at === 17 ? "sgf" : "psq"}`),
        );
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, PSQ);
    await says(page, "20 games, 1 with a problem");
    await press(page, "Go to the next problem");
    const list = page.getByRole("list", { name: "The games" });
    await expect
      .poll(() => list.locator("[aria-current=true]").innerText())
      .toMatch(/17\.sgf\s+Cannot be read/);
    await expect.poll(() => list.evaluate((it) => it.scrollTop)).toBeGreaterThan(0);
  });
});

const REMEDIES: [link: string, button: string, then: string | { focus: string }][] = [
  ["#check?board=QQQ/ZZ./...", "Name the marks", { focus: "cells" }],
  ["#check?board=XXX./OO..", "Give the size and rules", { focus: "rows" }],
  ["#check?board=O../.../...%0A.O./.../...", "Let O begin", "Nobody has won yet"],
  [
    `#check?board=${"[[0,-1,-1],[-1,1,-1],[-1,-1,0]]%0A".repeat(2)}`,
    "Read empty, X and O as",
    "a3 X",
  ],
  [`#check?board=X......${"/.......".repeat(5)}`, "Read the cells as", "a1 X"],
  ["#check?board=X../.../...&rule=renju", "Read it as Tic-tac-toe", "a3 X"],
  ["#check?board=(;GM[4];B[hh])", "Replay it as a game", "h8 X"],
  ["#check?board=XX./.../...", "O moves", "Who moves: O"],
  [
    `#check?game=ultimate&board=${ULTIMATE}`,
    "Say which small board is next",
    { focus: "next-board" },
  ],
  ["#replay?moves=XXX/OO./...", "Check it as a board", "X wins on the top row"],
  ["#replay?moves=4+4+5", "Read it as Connect Four", "d2 O"],
  ["#replay?rows=3&cols=3&k=3&moves=h8+i9", "Clear the setting Rows", "Columns: 3"],
  ["#replay?game=tictactoe&moves=2+5", "Count from 1", "b3 X"],
  ["#replay?game=gomoku&moves=p1", "Leave out the letter i", "o1 X"],
  ["#replay?rows=15&cols=15&k=5&moves=a1+a9+b1+c9+c1+e9+e1+g9+f1+i9+d1", "Freestyle", "X wins"],
  ["#replay?game=gomoku&moves=7,h8,9", "Say which column to read", { focus: "columns" }],
];

test.each(REMEDIES)("%s is helped by “%s”", async (link, button, then) => {
  const page = await visit(link);
  await press(page, button);
  if (typeof then === "string") {
    await expect
      .poll(async () => `${await page.locator("main").innerText()} ${await marks(page)}`)
      .toContain(then);
  } else await expect.poll(() => page.evaluate(() => document.activeElement?.id)).toBe(then.focus);
});

describe("with a finger", () => {
  test("a gomoku stone is aimed, moved and then placed", async () => {
    const page = await visit("#play?game=gomoku&moves=a1", PHONE);
    await cell(page, "h8").tap();
    await press(page, "Aim right");
    expect(await marks(page)).toBe("a1 X");
    await press(page, "Place on i8");
    await expect.poll(() => marks(page)).toBe("i8 O, a1 X");
    await cell(page, "a1").tap();
    await press(page, "Place on a1");
    await says(page, "already taken");
  });
});

test("arrow keys step through a replay as soon as it opens", async () => {
  const page = await visit("#replay");
  await page.getByLabel("Open files").setInputFiles(file("a.psq", PSQ));
  await says(page, "X to move");
  await page.keyboard.press("ArrowLeft");
  await says(page, "Move 1 of 2");
  await hasAddress(page, /^#replay\?at=1&moves=/);
});
