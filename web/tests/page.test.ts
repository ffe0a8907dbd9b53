import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import {
  cell,
  choose,
  file,
  hasAddress,
  marks,
  paste,
  press,
  saved,
  says,
  useSite,
  visit,
} from "./visit.js";

useSite();

describe("check", () => {
  test("clicks set marks, the solver values each move, and a reload keeps the position", async () => {
    const page = await visit("");
    for (const name of ["a3", "b2", "c1"]) await cell(page, name).click();
    await expect.poll(() => marks(page)).toBe("a3 X, b2 O, c1 X");
    await press(page, "Who will win?");
    await says(page, "It is a draw");
    expect(await cell(page, "a1").getAttribute("aria-label")).toBe("a1, empty, loses in 2");
    await hasAddress(page, "#check?solve=3&board=X../.O./..X");
    await page.reload();
    await says(page, /O to move.*It is a draw/s);
    const download = page.waitForEvent("download");
    await press(page, "Save SVG");
    expect(readFileSync(await (await download).path(), "utf8")).toMatch(/^<svg.*O to move/s);
  });

  test("a paste is judged, and the control for its problem settles it", async () => {
    const page = await visit("#check");
    const box = page.getByLabel("Paste a board");
    await box.fill(" X | X | X\n---+---+---\n   |   |  \n---+---+---\n   |   | O");
    await says(page, /X wins on the top row.*Impossible: X has 3 and O has 1/s);
    expect(await cell(page, "b3").getAttribute("aria-label")).toBe("b3, X, in a winning line");

    await box.fill("QQQ/ZZ./...");
    await press(page, "Name the marks");
    await page.keyboard.type(".,Q,Z");
    await says(page, "X wins");
    await page.getByRole("textbox", { name: "Marks for empty" }).fill("");

    await box.fill("XXX./OO..");
    await press(page, "Give the size and rules");
    await page.getByLabel("In a row", { exact: true }).fill("3");
    await says(page, "Rules: 2×4, 3 in a row");
    await choose(page, "Game", "");

    await box.fill("X....../......./......./......./......./.......");
    await press(page, "Rows, from the bottom");
    await expect.poll(() => marks(page)).toBe("a1 X");
    await cell(page, "b1").click();
    await hasAddress(page, /^#check\?board=(\.{7}\/){5}XO/);
  });

  test("many boards are listed, and the address holds the one shown", async () => {
    const page = await visit("#check");
    await page.getByLabel("Paste a board").fill("XXX/OO./...\nX?X/.../...\nOOO/XX./X.X");
    await says(page, "3 boards, 2 with a problem");
    await press(page, /^3\./);
    await hasAddress(page, "#check?board=OOO/XX./X.X");
  });

  test("a huge paste is refused, and a large board is judged but not drawn", async () => {
    const page = await visit("#check");
    await page.getByLabel("Paste a board").focus();
    await page.keyboard.insertText("X".repeat(1_000_000));
    await says(page, "That is too long");
    await page.keyboard.insertText(new Array<string>(60).fill(".".repeat(60)).join("/"));
    await says(page, /60×60 board is not drawn.*X to move/);
  });

  test("an opinion is called one, and a search can be made longer and dropped", async () => {
    const page = await visit("#check?rows=9&cols=9&k=5&gravity=1");
    await press(page, "Who will win?");
    await says(page, /Opinion, not proof.*Opinion: X \d+%.*about \d+%, opinion/s);
    await press(page, "Search longer");
    await says(page, "Searching");
    await choose(page, "Game", "tictactoe");
    await says(page, "It is a draw");
  });
});

test("each board that was replaced can be brought back, and a bad link is no dead end", async () => {
  const page = await visit("#check?turn=z");
  await press(page, "Clear the settings");
  for (const board of ["X../.../...", ".X./.../...", "..X/.../..."]) await paste(page, board);
  for (const expected of ["b3 X", "a3 X", "c3 X"]) {
    await press(page, "Bring back the previous board");
    await expect.poll(() => marks(page)).toBe(expected);
  }
});

describe("replay", () => {
  test("a game is stepped through, with its blunder marked", async () => {
    const page = await visit("#replay");
    await page.getByLabel("Paste moves").fill("b2 b3 a1 c3 a3 a2 c1");
    await says(page, "X wins");
    await press(page, "2 b3, blunder");
    await says(page, /Move 2 of 7: O plays b3.*turns a draw into a loss/s);
    await page.locator(".chart").click({ position: { x: 5, y: 5 } });
    await says(page, "Before the first move");
    await press(page, "2 b3, blunder");
    await press(page, "Next move");
    await expect.poll(() => marks(page)).toBe("b3 O, b2 X, a1 X");
    await hasAddress(page, "#replay?at=3&moves=b2+b3+a1+c3+a3+a2+c1");
    expect(await saved(page, "Save SVG")).toContain("O to move");
    expect(await saved(page, "Save SGF")).toContain(";B[bb];W[ba];B[ac]");
  });

  test("files give a list and standings, in which names stay text", async () => {
    const name = "<img src=x onerror=alert(1)>";
    const page = await visit("#replay");
    await page
      .getByLabel("Open files")
      .setInputFiles([
        file(
          "a.sgf.gz",
          gzipSync(`(;PB[${name}]PW[kim]RE[B+R];B[hh])(;PB[kim]PW[${name}]RE[0];B[aa];W[bb])`),
        ),
        file("b.sgf", "(;B[hh"),
        file("c.psq", "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,9,0\nA.zip\nB.zip\n-1\n"),
      ]);
    await says(page, "4 games, 1 with a problem");
    const leader = page.getByRole("table").getByRole("row").nth(1);
    expect(await leader.locator("th, td").allInnerTexts()).toEqual([name, "1", "1", "0", "1.5"]);
    expect(await page.locator("img").count()).toBe(0);

    await press(page, /^2\./);
    await hasAddress(page, /W%5Bbb/);
    await page.reload();
    await says(page, `kim (X) against ${name} (O)`);
    expect(await marks(page)).toBe("a15 X, b14 O");
  });

  test("a game that was pasted as a board is offered its own use", async () => {
    const page = await visit("#check");
    await page.getByLabel("Paste a board").fill("(;GM[4];B[hh];W[ii])");
    await press(page, "Replay it as a game");
    await expect.poll(() => marks(page)).toBe("h8 X, i7 O");
  });
});

describe("play", () => {
  test("a puzzle is solved, and the next is a click away", async () => {
    const page = await visit("#play?game=connect4");
    await press(page, "Win in 2 moves");
    for (const left of ["2 moves", "1 move"]) {
      await says(page, `to move, and win in ${left}`);
      await press(page, "Hint");
      await page.locator("[aria-label*='best move']:not([aria-label*=number])").click();
    }
    await says(page, "Solved!");
    await press(page, "Next puzzle");
    await says(page, "to move, and win in 2 moves");
  });

  test("two friends play by keyboard alone", async () => {
    const page = await visit("#play");
    await says(page, "X to move");
    const keys = "Tab Tab Tab Tab Tab Enter ArrowDown Space Enter";
    for (const key of keys.split(" ")) await page.keyboard.press(key);
    await says(page, "That move is refused: the cell is already taken");
    const rest = "ArrowUp ArrowRight Enter ArrowDown Enter PageUp End Enter";
    for (const key of rest.split(" ")) await page.keyboard.press(key);
    await says(page, "X wins");
    await page.getByRole("button", { name: "Undo" }).press("Enter");
    await hasAddress(page, "#play?moves=a3+a2+b3+b2");
  });

  test("the solver blocks, undo goes back to one's own turn, and a hint finds the win", async () => {
    const page = await visit("#play?game=connect4&opponent=medium&moves=a1+g1+a2+g2");
    await cell(page, "a6").click();
    await says(page, "Move 6 was a4");
    await press(page, "Undo");
    await says(page, "Move 4 was g2");
    expect(await saved(page, "Save SGF")).toContain("XG[1]");

    await choose(page, "Against", "");
    for (const name of ["a6", "g6"]) await cell(page, name).click();
    await press(page, "Hint");
    await says(page, "X wins in 1 move, starting with a4");
  });

  test("the solver opens on a size of one's own, and the game outlasts a change of use", async () => {
    const page = await visit("#play");
    await choose(page, "Game", "own");
    await page.getByLabel("Columns", { exact: true }).fill("4000");
    await says(page, "“Columns” must be from 1 to 52");
    await page.getByLabel("Columns", { exact: true }).fill("4");
    await choose(page, "Against", "perfect");
    await choose(page, "You play", "o");
    await says(page, "O (you) to move");
    const position = await marks(page);
    await page.getByRole("link", { name: "Check" }).click();
    await says(page, "Who will win?");
    await page.getByRole("link", { name: "Play", exact: true }).click();
    await says(page, "O (you) to move");
    expect([await marks(page), await page.getByRole("gridcell").count()]).toEqual([position, 12]);
  });
});
