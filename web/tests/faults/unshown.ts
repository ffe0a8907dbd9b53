// What the page knows is shown on the board.

import { expect, test } from "vitest";
import { cell, hasAddress, label, marks, press, saved, says, site, visit } from "../visit.js";

/** X wins the three boards on the falling diagonal. */
const ULTIMATE =
  "XXX....../OO......./........./...XXX.../...OO..../........./......XXX/......OO./.........";

export function unshown(): void {
  test("a proven win on Check is stepped through and tried against another defence, and SVG has the answer", async () => {
    const page = await visit("#check?solve=3&board=XO./.../...");
    await says(page, "X wins in 3 moves");
    expect(await saved(page, "Save SVG")).toContain("X wins in 3 moves");
    await press(page, "Show the winning line");
    await press(page, "Go to the end");
    await says(page, /move 5 of 5.*X wins on/s);
    await press(page, "Leave the variation");
    await cell(page, "a2").click();
    await says(page, "move 2 of 2: O plays a1");
    await cell(page, "b2").click();
    await says(page, "move 4 of 4: O plays");
    await hasAddress(page, /variations=.*a2\+a1\+b2/);
    await page.reload();
    await says(page, /move 4 of 4.*X wins in 1 move/s);
  });

  test("ultimate's line of boards is drawn and named, and misère's line is a loss", async () => {
    const page = await visit(`#check?game=ultimate&board=${ULTIMATE}`);
    await says(page, "the top left, centre and bottom right boards");
    expect(await page.locator(".line-of-boards").count()).toBe(1);
    await page.goto(`${site.url}#play?misere=1&moves=a1+b1+a2+b2+a3`);
    await says(page, /O wins, because X has a line.*The red line loses/s);
  });

  test("4×4×4 is large on a desktop, and its last move is filled in", async () => {
    const page = await visit("#play?game=qubic&moves=1a1");
    expect((await cell(page, "1a1").boundingBox())?.width).toBeGreaterThan(45);
    expect(await page.locator(".last").evaluate((it) => getComputedStyle(it).fill)).not.toBe(
      "none",
    );
  });

  test("gomoku's labels are not round, a refused stone has its colour and its place in the list, and stones have numbers", async () => {
    const page = await visit("#replay?game=renju&moves=f8+a1+g8+a3+h9+a5+h10+a7+h8");
    await says(page, /A red cross is a point.*9 h8 refused/s);
    expect(await page.locator(".refused.x .body").count()).toBe(1);
    await page.getByLabel("Number the moves").check();
    await expect.poll(() => label(page, "h9")).toContain("move 5");
    expect(await page.locator(".numbered text").count()).toBe(8);
    await press(page, "Previous move");
    await press(page, "Who will win?");
    await page.locator(".label rect").first().waitFor();
    expect(await page.locator(".label circle").count()).toBe(0);
  });

  test("taps set up the colours in turn, or the one that is chosen", async () => {
    const page = await visit("#check?game=gomoku");
    for (const name of ["h8", "i8", "j8"]) await cell(page, name).click();
    await press(page, "Only O");
    for (const name of ["a1", "b1"]) await cell(page, name).click();
    await expect.poll(() => marks(page)).toBe("h8 X, i8 O, j8 X, a1 O, b1 O");
  });

  test("yellow boards and the dagger are explained", async () => {
    const page = await visit("#play?game=ultimate&moves=e5");
    await says(page, "must be in a yellow board");
    await page.goto(`${site.url}#replay?game=gomoku&moves=h8+h9+i8+g8+i9+a1+i10+i11+i7`);
    await says(page, "† is the move");
  });
}
